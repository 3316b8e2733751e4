#pragma once

#include <string_view>

namespace risk::cli {

/// One line on standard error that says what is going on, if that is a terminal.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();  ///< Clears the line.
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  /// Any thread may call it.
  void operator()(std::string_view activity) const;

 private:
  bool is_shown_;
};

}  // namespace risk::cli
