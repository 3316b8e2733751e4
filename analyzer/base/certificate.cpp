#include "analyzer/base/certificate.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <memory>

#include "analyzer/base/lazy_library.h"

namespace risk {

LAZY_FUNCTION(crypto, BIO_free);
LAZY_FUNCTION(crypto, BIO_new_mem_buf);
LAZY_FUNCTION(crypto, ERR_clear_error);
LAZY_FUNCTION(crypto, PEM_read_bio_X509);
LAZY_FUNCTION(crypto, X509_check_host);
LAZY_FUNCTION(crypto, X509_free);

std::optional<bool> certificate_names(std::string_view pem, std::string_view host) {
  const std::unique_ptr<BIO, decltype(&::BIO_free)> input(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  if (!input) return std::nullopt;
  // Without this, OpenSSL asks on the terminal for the password of an encrypted block.
  pem_password_cb* const no_password = [](char*, int, int, void*) { return -1; };
  const std::unique_ptr<X509, decltype(&::X509_free)> certificate(
      PEM_read_bio_X509(input.get(), nullptr, no_password, nullptr), X509_free);
  ERR_clear_error();
  if (!certificate) return std::nullopt;
  return X509_check_host(certificate.get(), host.data(), host.size(),
                         X509_CHECK_FLAG_NEVER_CHECK_SUBJECT, nullptr) == 1;
}

}  // namespace risk
