#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace risk::validation {

/// A kind of text that the API server checks.
struct Format {
  bool (*accepts)(std::string_view text);
  std::string_view description;  ///< Follows "must be".
};

extern const Format dns_label;
extern const Format dns_subdomain;
extern const Format wildcard_host;
extern const Format service_name;
extern const Format name_prefix;
extern const Format path_segment;
extern const Format qualified_name;
extern const Format annotation_key;
extern const Format label_value;
extern const Format domain_prefixed_path;
extern const Format port_name;
extern const Format data_key;
extern const Format driver_name;
extern const Format descending_path;
extern const Format path_without_backsteps;
extern const Format ip_address;
extern const Format routable_address;
extern const Format cidr;

constexpr std::string_view digits = "0123456789";

/// Whether the text is not empty and has only ASCII letters, digits and the `others`.
bool is_word(std::string_view text, std::string_view others);
bool is_digits(std::string_view text);

struct Network {
  std::string address;  ///< 4 or 16 bytes.
  std::size_t prefix_bits = 0;

  bool contains(const Network& other) const;
};
std::optional<Network> parse_cidr(std::string_view text);

}  // namespace risk::validation
