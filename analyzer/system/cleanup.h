#pragma once

#include <sys/types.h>

#include <array>
#include <mutex>
#include <set>
#include <string>

namespace risk {

/// What must not outlive the program. On SIGINT, SIGTERM, SIGHUP or SIGQUIT the processes are
/// killed, the folders are removed, and the program ends by that signal.
struct Leftovers {
  std::mutex mutex;  ///< Hold it from making a process or a folder until it is listed.
  std::set<pid_t> process_groups;
  std::set<std::string> folders;
};

/// The first call installs the signal handlers.
Leftovers& leftovers();

/// A pipe that no child inherits. macOS cannot make one in a single step, so hold the mutex.
std::array<int, 2> private_pipe();

}  // namespace risk
