#pragma once

#include <string>
#include <string_view>

namespace risk {

/// Thrown where the text leaves the simple form that `read_simple_yaml` knows.
struct NotSimple {};

/// A position in block-style YAML, which reads one scalar at a time. In each, `parent` is the
/// column of the collection that holds the scalar.
class Cursor {
 public:
  static constexpr int end = -1;

  Cursor(std::string_view text, int first_line) : text_(text), line_(first_line) { start_line(0); }

  int line() const { return line_; }
  int column() const { return at_ < text_.size() ? static_cast<int>(at_ - line_start_) : end; }
  /// What is left of this line.
  std::string_view rest() const { return text_.substr(at_, line_end_ - at_); }
  void skip(std::size_t count) { at_ += count; }
  void skip_spaces();
  /// Whether only a comment is left of this line, after skipping spaces.
  bool at_line_end();
  /// From the end of a line's content to the next content.
  void advance();

  /// These two also advance. Their views last until the next scalar is read.
  std::string_view plain(int parent);
  std::string_view block(int parent);
  std::string_view quoted(bool one_line);

 private:
  void start_line(std::size_t at);
  void next_line();
  std::size_t skip_blank_lines();
  void fold_break();
  void unescape();

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_start_ = 0;
  std::size_t line_end_ = 0;
  int line_;
  std::string value_;
};

/// Whether an unquoted scalar may start like this.
bool starts_plain(std::string_view text);

}  // namespace risk
