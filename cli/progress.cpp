#include "cli/progress.h"

#include <unistd.h>

#include <cstdio>

#include "analyzer/base/text.h"
#include "analyzer/base/unicode.h"
#include "analyzer/system/files.h"

namespace risk::cli {

constexpr const char* clear_line = "\r\033[K";

ProgressLine::ProgressLine()
    : is_shown_(isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb") {}

ProgressLine::~ProgressLine() {
  if (is_shown_) std::fputs(clear_line, stderr);
}

void ProgressLine::operator()(std::string_view activity) const {
  constexpr std::size_t widest = 70;
  if (!is_shown_) return;
  std::fputs(say("{}{}... ", clear_line, shorten(printable(activity), widest)).c_str(), stderr);
}

}  // namespace risk::cli
