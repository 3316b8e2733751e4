#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analyzer/cel/value.h"

namespace risk::cel {

struct Token {
  enum class Is : std::uint8_t { word, backquoted, integer, literal, symbol, end };
  Is is = Is::end;
  std::string_view text;
  Value value;  ///< Of a literal. An integer is unsigned until the parser has seen its sign.
};

/// The last one is the end. Throws Invalid.
std::vector<Token> tokenize(std::string_view source);

}  // namespace risk::cel
