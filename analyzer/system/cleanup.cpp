#include "analyzer/system/cleanup.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <thread>

#include "analyzer/base/error.h"

namespace risk {
namespace {

std::array<int, 2> signal_pipe{};

/// Cleaning up is not safe in a handler, so a thread does it.
void pass_on(int signal) {
  const int saved = errno;
  [[maybe_unused]] const ssize_t written = write(signal_pipe[1], &signal, sizeof signal);
  errno = saved;
}

void remove_folder(const std::string& folder) {
  // Other threads still run, and may add a file while the folder is emptied.
  constexpr int attempts = 5;
  std::error_code error;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    std::filesystem::remove_all(folder, error);
    if (!error) return;
  }
}

void end_on_signal(Leftovers& all) {
  int signal = 0;
  while (read(signal_pipe[0], &signal, sizeof signal) != sizeof signal) continue;
  all.mutex.lock();  // For good: nothing new may start.
  for (const pid_t group : all.process_groups) kill(-group, SIGKILL);
  for (const pid_t group : all.process_groups) {
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(group), &ended, WEXITED);
  }
  for (const std::string& folder : all.folders) remove_folder(folder);
  std::fputs("helm-risk: interrupted\n", stderr);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

Leftovers* watch_signals() {
  signal_pipe = private_pipe();
  auto* const all = new Leftovers;  // Never freed: the thread outlives main.
  std::thread(end_on_signal, std::ref(*all)).detach();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    if (std::signal(signal, pass_on) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
  std::signal(SIGCHLD, SIG_DFL);  // If our parent ignores it, no child could be waited for.
  return all;
}

}  // namespace

Leftovers& leftovers() {
  static Leftovers* const all = watch_signals();
  return *all;
}

std::array<int, 2> private_pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw ToolError("too many open files");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return ends;
}

}  // namespace risk
