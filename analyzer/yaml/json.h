#pragma once

#include <string>
#include <string_view>

#include "analyzer/yaml/node.h"

namespace risk {

/// Reads one JSON value, which starts on `first_line` of `file`. Throws an Error with the line.
Node parse_json(std::string_view text, const std::string& file, int first_line = 1);

/// The text in quotes, with bytes that are not UTF-8 replaced.
std::string json_string(std::string_view text);

enum class Layout { compact, indented };
enum class Secrets { masked, revealed };

/// JSON is also YAML, so this serves wherever another program is to read a tree.
std::string to_json(const Node& node, Layout layout = Layout::compact,
                    Secrets secrets = Secrets::masked);

}  // namespace risk
