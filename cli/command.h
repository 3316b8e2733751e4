#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/base/text.h"

namespace risk::cli {

struct Flag {
  std::string_view name;   ///< Without its dashes.
  std::string_view value;  ///< What help calls its value; empty for a switch.
  std::string_view help;   ///< Empty hides the flag.
  char letter = 0;
  std::vector<std::string_view> choices;
  std::string_view implied;  ///< Its value if none of the choices follows it; usually empty.
};
using Flags = std::vector<Flag>;

struct Operand {
  std::string_view name;
  std::string_view help;
  bool required = true;
  bool repeats = false;
};

/// A parsed command line. Any flag may be repeated.
struct Arguments {
  struct Given {
    std::string name;
    std::string value;  ///< For a switch, "true" or what follows its "=".
  };

  Strings operands;
  std::vector<Given> flags;  ///< In the order given.

  std::optional<std::string> value(std::string_view name) const;  ///< The last one.
  Strings values(std::string_view name) const;
  /// The same for a flag that also takes a list: split at commas, without empty items.
  Strings items(std::string_view name) const;
  bool is_on(std::string_view name) const;  ///< Given, and not as "=false".
};

/// Parsing, help, completion and the man page all come from this description.
struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view example;
  std::vector<Operand> operands;
  Flags flags;
  int (*run)(Arguments&);  ///< Returns the exit code, or throws an Error.
};

/// CMake generates the list: cli/commands/NAME.cpp defines `Command NAME_command()`.
std::vector<Command> commands();

Flags operator+(Flags first, const Flags& second);

}  // namespace risk::cli
