#pragma once

#include <functional>
#include <map>
#include <string>

#include "analyzer/base/text.h"

namespace risk {

struct Invocation {
  Strings command;    ///< The program, as a path or a name on PATH, and its arguments.
  std::string input;  ///< Its standard input.
  std::map<std::string, std::string> variables;  ///< Set on top of our own environment.
  std::string folder;                            ///< Where it runs; empty for where we do.
  std::function<void()> watch;  ///< Called now and then while it runs, and may throw to stop it.
};

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;  ///< May quote secrets: scrub it before it is shown.

  bool succeeded() const { return status == 0; }
};

/// Runs a program without a shell; any thread may. It leaves no process behind, its children
/// included. Throws a ToolError if the program cannot start, is killed, prints more than 256 MB or
/// takes longer than HELM_RISK_TIMEOUT seconds (300 by default).
Outcome run_program(const Invocation& invocation);

/// Whether a path, or a name on PATH, is a program.
bool is_installed(const std::string& program);

/// Where Helm and kubectl are run. Tests put a fake in its place.
class Programs {
 public:
  virtual ~Programs() = default;
  virtual Outcome run(const Invocation& invocation) const { return run_program(invocation); }
  virtual bool has(const std::string& program) const { return is_installed(program); }
};

const Programs& installed_programs();

}  // namespace risk
