#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace risk {

std::string encode_base64(std::string_view bytes);

/// As strict as the API server: padding is required, and only line ends are skipped.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace risk
