#pragma once

#include <stdexcept>
#include <string>

namespace risk {

/// The analysis cannot be done. The message is for the user; the program exits with 1.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}

  /// Line 0 means the file as a whole.
  Error(const std::string& file, int line, const std::string& cause)
      : Error(file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + cause) {}
};

}  // namespace risk
