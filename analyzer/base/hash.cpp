#include "analyzer/base/hash.h"

#include <random>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace risk {

std::uint64_t keyed_hash(std::string_view bytes, std::uint64_t previous) {
  static const std::uint64_t key = [] {
    std::random_device device;
    return std::uint64_t{device()} << 32 | device();
  }();
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), key + previous * 0x9e3779b97f4a7c15);
}

std::string stable_digest(std::string_view bytes) {
  const std::uint64_t hash = XXH64(bytes.data(), bytes.size(), 0);
  std::string digest;
  for (int shift = 60; shift >= 0; shift -= 4) digest += "0123456789abcdef"[hash >> shift & 15];
  return digest;
}

}  // namespace risk
