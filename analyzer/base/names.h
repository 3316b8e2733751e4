#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace risk {

/// The spellings of an enumeration that counts from 0.
template <typename Enum, std::size_t count>
struct Names {
  std::array<std::string_view, count> words;

  std::string of(Enum value) const {
    return std::string(words.at(static_cast<std::size_t>(value)));
  }

  std::optional<Enum> parse(std::string_view text) const {
    for (std::size_t i = 0; i < count; ++i) {
      if (words[i] == text) return static_cast<Enum>(i);
    }
    return std::nullopt;
  }
};

}  // namespace risk
