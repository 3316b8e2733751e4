#include "analyzer/source/git/fetch.h"

#include <filesystem>

#include "analyzer/base/error.h"
#include "analyzer/source/failure.h"
#include "analyzer/system/process.h"

namespace risk::repo {
namespace {

namespace fs = std::filesystem;

std::uintmax_t size_on_disk(const std::string& folder) {
  std::uintmax_t size = 0;
  std::error_code gone;  // git moves files meanwhile.
  for (fs::recursive_directory_iterator entry(folder, gone); entry != fs::end(entry);
       entry.increment(gone)) {
    const std::uintmax_t bytes = entry->file_size(gone);
    size += gone ? 0 : bytes;
  }
  return size;
}

struct TooLarge {};

/// Stops git, and deletes the repository, as soon as it grows past the limit.
Outcome run_confined_git(const std::string& folder, const Strings& arguments) try {
  const auto check_size = [&] {
    if (size_on_disk(folder) > largest_fetched_repository) throw TooLarge();
  };
  return run_program({.command = concat({{"git", "--git-dir=" + folder}, arguments}),
                      .variables = {{"GIT_CONFIG_GLOBAL", "/dev/null"},
                                    {"GIT_CONFIG_NOSYSTEM", "1"},
                                    {"GIT_CONFIG_COUNT", "0"},
                                    {"GIT_CONFIG_PARAMETERS", ""},
                                    {"GIT_ALLOW_PROTOCOL", "http:https"},
                                    {"GIT_ASKPASS", ""},
                                    {"SSH_ASKPASS", ""},
                                    {"GIT_TERMINAL_PROMPT", "0"},
                                    {"LC_ALL", "C"}},
                      .watch = check_size});
} catch (const TooLarge&) {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
  throw Error("it is larger than 1 GiB");
}

}  // namespace

void fetch_repository(const std::string& url, const std::string& folder) {
  std::error_code ignored;  // git then says what is wrong.
  fs::create_directories(folder, ignored);
  fs::permissions(folder, fs::perms::owner_all, ignored);
  Outcome outcome = run_confined_git(folder, {"init", "--quiet", "--bare", "--template="});
  if (outcome.succeeded()) {
    outcome = run_confined_git(
        folder, {"fetch", "--quiet", "--prune", "--no-auto-gc", "--no-write-fetch-head", "--", url,
                 "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"});
  }
  if (outcome.succeeded()) {
    // A repository need not have a default branch.
    run_confined_git(folder, {"fetch", "--quiet", "--no-auto-gc", "--no-write-fetch-head", "--",
                              url, say("+HEAD:{}", fetched_head)});
    return;
  }
  if (contains_any(outcome.errors, {"could not read Username", "could not read Password",
                                    "Authentication failed", "error: 403"})) {
    throw Error(
        "the server wants a login. Add \"machine HOST login USER password TOKEN\" to ~/.netrc");
  }
  throw Error(failure_of(outcome));
}

}  // namespace risk::repo
