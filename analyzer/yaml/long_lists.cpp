#include "analyzer/yaml/long_lists.h"

#include <algorithm>
#include <array>

#include "analyzer/base/error.h"
#include "analyzer/base/limits.h"

namespace risk {
namespace {

/// Where the first item past the limit is; npos if there is none.
std::size_t excess_in_json(std::string_view text) {
  struct Open {
    bool is_list;
    std::size_t commas = 0;
  };
  std::vector<Open> open;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size() && open.size() <= limits::depth; ++at) {
    const char c = text[at];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      if (c == '\\') ++at;
    } else if (c == '[' || c == '{') {
      open.push_back({c == '['});
    } else if (!open.empty() && (c == ']' || c == '}')) {
      open.pop_back();
    } else if (!open.empty() && c == ',' && open.back().is_list) {
      if (++open.back().commas == limits::objects) return at;
    }
  }
  return std::string_view::npos;
}

/// The same. Lines that are indented further may be text in a block scalar.
std::size_t excess_in_yaml(std::string_view text) {
  std::array<std::size_t, 3> items_by_indent{};
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find('\n', at), text.size());
    const std::string_view line = text.substr(at, end - at);
    const std::size_t indent = line.substr(0, items_by_indent.size()).find_first_not_of(' ');
    if (indent == std::string_view::npos || line[indent] == '#') continue;
    const std::size_t count =
        line.substr(indent).starts_with("- ") ? items_by_indent[indent] + 1 : 0;
    if (count > limits::objects) return at;
    std::fill(items_by_indent.begin() + indent, items_by_indent.end(), 0);
    items_by_indent[indent] = count;
  }
  return std::string_view::npos;
}

}  // namespace

void refuse_long_lists(const Chunk& chunk, const std::string& file) {
  if (chunk.text.size() < 2 * limits::objects) return;
  const std::string_view content = trim(chunk.text);
  const bool is_json = content.starts_with('{') || content.starts_with('[');
  const std::size_t at = is_json ? excess_in_json(chunk.text) : excess_in_yaml(chunk.text);
  if (at == std::string_view::npos) return;
  const auto lines = std::ranges::count(chunk.text.substr(0, at), '\n');
  throw Error(file, chunk.first_line + static_cast<int>(lines),
              "a list has " + limits::too_many_objects());
}

}  // namespace risk
