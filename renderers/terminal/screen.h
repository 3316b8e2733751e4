#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderers/formats.h"

namespace risk::renderers {

enum class Style { plain, bold, dim, red, yellow, green, cyan, bold_red, bold_yellow, bold_green };

struct Span {
  std::string text;
  Style style = Style::plain;
};
using Spans = std::vector<Span>;

/// Lines for a terminal. All text goes through here, where it is made harmless and fitted.
class Screen {
 public:
  explicit Screen(const Options& options) : color_(options.color), width_(options.width) {}

  /// `lead` fills a margin of `indent` columns, and the text wraps beside it.
  void paragraph(const Span& lead, std::size_t indent, const Spans& spans);
  /// The same, but never broken, so that it can be copied.
  void line(const Span& lead, std::size_t indent, const Spans& spans);
  /// The same, but cut where the screen ends.
  void cut_line(std::size_t indent, const Span& span);
  void gap();

  std::size_t line_count() const { return lines_; }
  bool is_narrow() const { return width_ > 0 && width_ < 70; }
  std::string finish() { return std::move(out_); }

 private:
  void put(std::string_view text, Style style);
  void start_line(const Span& lead, std::size_t indent);
  void end_line();
  void put_wrapped(std::string_view word, Style style, std::size_t indent);

  bool color_;
  std::size_t width_;
  std::string out_;
  std::size_t lines_ = 0;
  std::size_t column_ = 0;
  bool line_is_blank_ = true;
  Style style_ = Style::plain;
};

}  // namespace risk::renderers
