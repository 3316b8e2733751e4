#include "analyzer/yaml/strictness.h"

#include <algorithm>
#include <cctype>

#include "analyzer/base/text.h"

namespace risk {
namespace {

constexpr const char* tab_cause = "broken YAML: a tab is used to indent; use spaces";

}  // namespace

std::string_view Strictness::text_from(std::size_t at) const {
  return chunk_.text.substr(std::min(at, chunk_.text.size()));
}

void Strictness::anchor(std::string_view name, int line) const {
  const auto is_legal = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_';
  };
  if (std::all_of(name.begin(), name.end(), is_legal)) return;
  tree_.fail(line, "broken YAML: an anchor's name takes only letters, digits, `-` and `_`");
}

void Strictness::null(std::size_t at, int line) {
  if (levels_.empty()) return;
  if (in_flow() && !levels_.back().is_map && text_from(at).starts_with(',')) {
    tree_.fail(line, "broken YAML: a list has an empty item");
  }
  if (in_flow() || !levels_.back().is_map || tree_.expects_key()) return;
  const std::string_view key = text_from(key_at_).substr(0, text_from(key_at_).find('\n'));
  const bool is_explicit = trim(chunk_.text.substr(0, key_at_)).ends_with('?');
  const bool has_colon = key.ends_with(':') || contains_any(key, {": ", ":\t"});
  if (key_line_ == tree_.value_line(line) && !has_colon && !is_explicit) {
    tree_.fail(key_line_, "broken YAML: this line is neither a `key: value` nor part of one");
  }
}

void Strictness::scalar(std::size_t at, int line) {
  start_value(at, line);
  if (tree_.expects_key()) {
    key_at_ = std::min(at, chunk_.text.size());
    key_line_ = line;
  }
  const std::string_view text = text_from(at);
  if (text.starts_with('"') || text.starts_with('\'')) check_quoted(at, line);
  if (text.starts_with('|') || text.starts_with('>')) check_block_scalar(at, line);
  if (in_flow() && text.starts_with(':')) {
    tree_.fail(line, "broken YAML: a value that starts with `:` needs quotes here");
  }
}

void Strictness::open(std::size_t at, int line, bool is_map, bool is_flow) {
  start_value(at, line);
  levels_.push_back({is_map, is_flow || in_flow()});
}

void Strictness::close() {
  flow_just_closed_ = flow_just_closed_ || in_flow();
  levels_.pop_back();
}

void Strictness::start_value(std::size_t at, int line) {
  at = std::min(at, chunk_.text.size());
  check_tabs_up_to(at);
  const bool in_block_list = !levels_.empty() && !in_flow() && !levels_.back().is_map;
  if (in_block_list && chunk_.text.substr(0, at).ends_with("-\t")) tree_.fail(line, tab_cause);
}

/// Only quotes and flow collections may have a tab at the start of a line.
void Strictness::check_tabs_up_to(std::size_t at) {
  if (at <= checked_) return;
  const std::string_view passed = chunk_.text.substr(0, at);
  const std::size_t tab = passed.find("\n\t", checked_);
  if (tab != std::string_view::npos && !in_flow() && !flow_just_closed_) {
    const auto lines = std::count(passed.begin(), passed.begin() + tab + 1, '\n');
    tree_.fail(chunk_.first_line + static_cast<int>(lines), tab_cause);
  }
  checked_ = at;
  flow_just_closed_ = false;
}

void Strictness::check_quoted(std::size_t at, int line) {
  const std::string_view text = chunk_.text;
  const char quote = text[at];
  for (++at; at < text.size(); ++at) {
    const std::string_view pair = text.substr(at, 2);
    if (quote == '"' && pair == "\\/") tree_.fail(line, "broken YAML: Helm has no escape `\\/`");
    if (quote == '"' ? text[at] == '\\' : pair == "''") {
      ++at;
    } else if (text[at] == quote) {
      break;
    }
  }
  checked_ = std::max(checked_, at);
}

void Strictness::check_block_scalar(std::size_t at, int line) const {
  const std::string_view text = text_from(at);
  const bool states_indent = text.substr(0, 3).find_first_of("123456789") != std::string_view::npos;
  const std::size_t first = text.find_first_not_of(" \n", text.find('\n'));
  if (!states_indent && first != std::string_view::npos && text[first] == '\t') {
    tree_.fail(line + 1, tab_cause);
  }
}

}  // namespace risk
