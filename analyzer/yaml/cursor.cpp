#include "analyzer/yaml/cursor.h"

#include <algorithm>

namespace risk {
namespace {

void require(bool is_simple) {
  if (!is_simple) throw NotSimple();
}

std::string_view without_trailing_spaces(std::string_view text) {
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// The part of a line that belongs to an unquoted scalar.
std::string_view plain_part(std::string_view line) {
  std::size_t hash = line.find('#', 1);
  while (hash != std::string_view::npos && line[hash - 1] != ' ') hash = line.find('#', hash + 1);
  const std::string_view part = without_trailing_spaces(line.substr(0, hash));
  require(!part.ends_with(':') && part.find(": ") == std::string_view::npos &&
          part.find('\t') == std::string_view::npos);
  return part;
}

}  // namespace

bool starts_plain(std::string_view text) {
  if (text.starts_with('-')) return text.size() > 1 && text[1] != ' ';
  return !text.empty() &&
         std::string_view("?:,[]{}#&*!|>'\"%@`\t ").find(text[0]) == std::string_view::npos;
}

void Cursor::start_line(std::size_t at) {
  at_ = line_start_ = std::min(at, text_.size());
  line_end_ = std::min(text_.find('\n', at_), text_.size());
}

void Cursor::next_line() {
  ++line_;
  start_line(line_end_ + 1);
}

void Cursor::skip_spaces() {
  while (at_ < line_end_ && text_[at_] == ' ') ++at_;
}

bool Cursor::at_line_end() {
  skip_spaces();
  return at_ == line_end_ || (text_[at_] == '#' && (at_ == line_start_ || text_[at_ - 1] == ' '));
}

void Cursor::advance() {
  require(at_line_end());
  while (at_ < text_.size() && at_line_end()) next_line();
}

/// Goes to the first character of the next line that has one, and counts the lines between.
std::size_t Cursor::skip_blank_lines() {
  for (std::size_t blank = 0;; ++blank) {
    next_line();
    skip_spaces();
    if (at_ < line_end_ || at_ == text_.size()) return blank;
  }
}

std::string_view Cursor::plain(int parent) {
  require(starts_plain(rest()));
  std::string_view value = plain_part(rest());
  for (skip(value.size());;) {
    skip_spaces();
    if (at_ < line_end_) break;
    const std::size_t blank = skip_blank_lines();
    if (at_ < text_.size() && text_[at_] == '#') break;
    if (column() <= parent) return value;
    if (value.data() != value_.data()) value_ = value;
    const std::string_view part = plain_part(rest());
    value = value_.append(std::max<std::size_t>(blank, 1), blank == 0 ? ' ' : '\n').append(part);
    skip(part.size());
  }
  advance();
  return value;
}

std::string_view Cursor::block(int parent) {
  const bool folds = rest().starts_with('>');
  const char chomping =
      rest().size() > 1 && (rest()[1] == '-' || rest()[1] == '+') ? rest()[1] : ' ';
  skip(chomping == ' ' ? 1 : 2);
  require(at_line_end());
  next_line();
  const std::size_t indent = rest().find_first_not_of(' ');
  require(indent != std::string_view::npos && static_cast<int>(indent) > parent &&
          rest()[indent] != '\t');

  value_.clear();
  std::size_t breaks = 0;
  for (; at_ < text_.size(); next_line(), ++breaks) {
    const std::string_view line = rest();
    if (line.substr(0, indent).find_first_not_of(' ') != std::string_view::npos) break;
    if (line.size() <= indent) continue;
    require(!folds || (line[indent] != ' ' && line[indent] != '\t'));
    if (folds && breaks == 1) value_ += ' ';
    value_.append(folds && breaks > 0 ? breaks - 1 : breaks, '\n').append(line.substr(indent));
    breaks = 0;
  }
  value_.append(chomping == '+' ? breaks : chomping == '-' ? 0 : 1, '\n');
  if (at_line_end()) advance();
  return value_;
}

void Cursor::fold_break() {
  const std::size_t blank = skip_blank_lines();
  require(column() > 0 && text_[at_] != '\t');
  value_.append(std::max<std::size_t>(blank, 1), blank == 0 ? ' ' : '\n');
}

void Cursor::unescape() {
  if (rest().empty()) {  // An escaped line break joins two lines.
    require(skip_blank_lines() == 0 && column() > 0 && text_[at_] != '\t');
    return;
  }
  const std::size_t known = std::string_view("ntr\"\\ ").find(rest().front());
  require(known != std::string_view::npos);
  value_ += "\n\t\r\"\\ "[known];
  skip(1);
}

std::string_view Cursor::quoted(bool one_line) {
  const char quote = rest().front();
  const int first_line = line_;
  value_.clear();
  for (skip(1);;) {
    const std::string_view line = rest();
    const auto stops = [&](char c) { return c == quote || (c == '\\' && quote == '"'); };
    const auto size =
        static_cast<std::size_t>(std::find_if(line.begin(), line.end(), stops) - line.begin());
    if (size == line.size()) {
      require(!without_trailing_spaces(line).ends_with('\t'));
      value_ += without_trailing_spaces(line);
      fold_break();
      continue;
    }
    value_ += line.substr(0, size);
    skip(size + 1);
    if (line[size] == '\\') {
      unescape();
    } else if (quote == '\'' && rest().starts_with('\'')) {
      value_ += quote;
      skip(1);
    } else {
      require(!one_line || line_ == first_line);
      return value_;
    }
  }
}

}  // namespace risk
