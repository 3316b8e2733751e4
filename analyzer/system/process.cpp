#include "analyzer/system/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "analyzer/base/error.h"
#include "analyzer/system/cleanup.h"
#include "analyzer/system/files.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): no header of macOS has it.

namespace risk {
namespace {

constexpr std::size_t most_output_megabytes = 256;
constexpr std::int64_t default_timeout_seconds = 300;
constexpr std::int64_t longest_timeout_seconds = 86'400;

std::int64_t timeout_seconds() {
  const std::string text = environment("HELM_RISK_TIMEOUT");
  if (text.empty()) return default_timeout_seconds;
  const std::int64_t seconds = parse_integer(text).value_or(0);
  if (seconds <= 0) throw ToolError("HELM_RISK_TIMEOUT must be a number of seconds above 0");
  return std::min(seconds, longest_timeout_seconds);
}

class Pipe {
 public:
  enum End { reading, writing };

  Pipe() {
    const std::scoped_lock lock(leftovers().mutex);
    ends_ = private_pipe();
  }
  ~Pipe() {
    shut(reading);
    shut(writing);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  int operator[](End end) const { return ends_[end]; }
  void shut(End end) {
    if (ends_[end] >= 0) close(ends_[end]);
    ends_[end] = -1;
  }
  /// Leaves the other end to the child.
  void keep(End end) {
    shut(end == reading ? writing : reading);
    fcntl(ends_[end], F_SETFL, O_NONBLOCK);
  }

  void receive(std::string& text) {
    std::array<char, 65536> buffer;
    const ssize_t count = read(ends_[reading], buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0 || failed(count)) shut(reading);
  }
  void send(std::string_view& rest) {
    const ssize_t count = write(ends_[writing], rest.data(), rest.size());
    if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
    if (rest.empty() || failed(count)) shut(writing);
  }

 private:
  static bool failed(ssize_t count) { return count < 0 && errno != EAGAIN && errno != EINTR; }

  std::array<int, 2> ends_{};
};

struct Streams {
  Pipe input;
  Pipe output;
  Pipe errors;
};

Strings environment_with(const std::map<std::string, std::string>& variables) {
  Strings all;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!variables.contains(text.substr(0, text.find('=')))) all.push_back(text);
  }
  for (const auto& [name, value] : variables) all.push_back(say("{}={}", name, value));
  return all;
}

std::vector<char*> pointers_to(Strings& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// In a session of its own, so that one signal ends all that it starts. Gives an error number.
int spawn(pid_t& pid, const Invocation& invocation, const Streams& streams) {
  Strings command = invocation.command;
  Strings variables = environment_with(invocation.variables);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, streams.input[Pipe::reading], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, streams.output[Pipe::writing], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, streams.errors[Pipe::writing], STDERR_FILENO);
  if (!invocation.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, invocation.folder.c_str());
  }

  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  const int error = posix_spawnp(&pid, command[0].c_str(), &actions, &attributes,
                                 pointers_to(command).data(), pointers_to(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

class Child {
 public:
  Child(const Invocation& invocation, const Streams& streams) {
    const std::scoped_lock lock(leftovers().mutex);
    if (const int error = spawn(pid_, invocation, streams); error != 0) {
      throw ToolError(
          say("cannot run {}: {}", invocation.command[0], std::generic_category().message(error)));
    }
    leftovers().process_groups.insert(pid_);
  }
  ~Child() {
    kill(-pid_, SIGKILL);
    const std::scoped_lock lock(leftovers().mutex);
    while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) continue;
    leftovers().process_groups.erase(pid_);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  /// Does not reap it, so that its id stays ours to signal.
  std::optional<siginfo_t> end() const {
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid == 0 ? std::nullopt : std::optional(info);
  }

 private:
  pid_t pid_ = 0;
};

/// Moves what is ready; false if nothing is.
bool exchange(Streams& streams, std::string_view& input, Outcome& outcome, int wait_milliseconds) {
  std::array<pollfd, 3> polled{{{streams.input[Pipe::writing], POLLOUT, 0},
                                {streams.output[Pipe::reading], POLLIN, 0},
                                {streams.errors[Pipe::reading], POLLIN, 0}}};
  const int ready = poll(polled.data(), polled.size(), wait_milliseconds);
  if (polled[0].revents != 0) streams.input.send(input);
  if (polled[1].revents != 0) streams.output.receive(outcome.output);
  if (polled[2].revents != 0) streams.errors.receive(outcome.errors);
  return ready != 0;
}

}  // namespace

Outcome run_program(const Invocation& invocation) {
  const std::string name = std::filesystem::path(invocation.command.at(0)).filename();
  const std::int64_t seconds = timeout_seconds();
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
  Streams streams;
  const Child child(invocation, streams);
  streams.input.keep(Pipe::writing);
  streams.output.keep(Pipe::reading);
  streams.errors.keep(Pipe::reading);

  Outcome outcome;
  std::string_view input = invocation.input;
  while (true) {
    // The end of the output is no sign: a process that the child left may hold the pipes open.
    const std::optional<siginfo_t> end = child.end();
    const int wait_milliseconds = end ? 0 : streams.output[Pipe::reading] < 0 ? 1 : 50;
    if (!exchange(streams, input, outcome, wait_milliseconds) && end) {
      outcome.status = end->si_status;
      if (end->si_code == CLD_EXITED) return outcome;
      throw ToolError(say("{} was ended by signal {} ({})", name, outcome.status,
                          std::string_view(strsignal(outcome.status))));
    }
    if (invocation.watch) invocation.watch();
    if (outcome.output.size() + outcome.errors.size() > most_output_megabytes << 20U) {
      throw ToolError(
          say("{} printed more than {} MB and was stopped", name, most_output_megabytes));
    }
    if (std::chrono::steady_clock::now() > deadline) {
      throw ToolError(
          say("{} did not finish in {} s and was stopped; HELM_RISK_TIMEOUT sets the limit", name,
              seconds));
    }
  }
}

bool is_installed(const std::string& program) {
  const auto runs = [](const std::string& path) {
    std::error_code ignored;
    return access(path.c_str(), X_OK) == 0 && !std::filesystem::is_directory(path, ignored);
  };
  if (contains(program, "/")) return runs(program);
  const std::string path = environment("PATH");
  for (const std::string_view folder : split(path, ':')) {
    if (runs(std::filesystem::path(folder) / program)) return true;
  }
  return false;
}

const Programs& installed_programs() {
  static const Programs programs;
  return programs;
}

}  // namespace risk
