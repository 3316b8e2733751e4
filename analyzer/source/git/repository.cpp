#include "analyzer/source/git/repository.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "analyzer/base/error.h"
#include "analyzer/source/git/libgit.h"
#include "analyzer/source/git/loose_objects.h"

namespace risk::repo {
namespace {

namespace fs = std::filesystem;
using libgit::Owned;

bool open_current(git_repository*& repository) {
  return git_repository_open_ext(&repository, ".", GIT_REPOSITORY_OPEN_CROSS_FS, nullptr) == 0;
}

[[noreturn]] void fail_to_open() {
  const std::string reason = libgit::last_error();
  if (contains(reason, "extension")) {
    throw Error(
        say("this repository's format, such as SHA-256 or reftable, cannot be read ({})", reason));
  }
  if (contains(reason, "could not find repository")) {
    throw Error("the current folder is not in a git repository");
  }
  throw Error("cannot open the git repository: " + reason);
}

/// libgit2 knows only some of the ways to trust another user's repository, so git decides.
void require_trust(git_repository* repository) {
  if (is_installed("git")) {
    const Outcome asked = run_program({.command = {"git", "rev-parse", "--absolute-git-dir"}});
    std::error_code missing;
    if (asked.succeeded() &&
        fs::equivalent(trim(asked.output), git_repository_path(repository), missing)) {
      return;
    }
  }
  git_repository_free(repository);
  throw Error(
      "the repository belongs to another user. If you trust it, run: "
      "git config --global --add safe.directory \"$(git rev-parse --show-toplevel)\"");
}

/// Tells a lookup that met a damaged object from one that found nothing.
void fail_if_damaged(int status, const std::string& what) {
  const git_error* error = git_error_last();
  if (status == 0 || status == GIT_ENOTFOUND || status == GIT_EAMBIGUOUS || !error) return;
  if (error->klass == GIT_ERROR_ODB || error->klass == GIT_ERROR_ZLIB) libgit::fail_to_read(what);
}

/// libgit2 takes a damaged pack for an absent one, which shows as a ref with no object.
void fail_if_dangling(git_repository* repository, const std::string& revision) {
  const std::string name = revision.substr(0, revision.find_first_of("~^"));
  Owned<git_reference, git_reference_free> ref;
  Owned<git_object, git_object_free> object;
  if (!name.empty() && git_reference_dwim(ref.out(), repository, name.c_str()) == 0 &&
      git_reference_peel(object.out(), ref.get(), GIT_OBJECT_ANY) != 0) {
    libgit::fail_to_read(name);
  }
}

}  // namespace

Repository::Repository() {
  git_libgit2_init();
  // Finding releases reads each small file several times, and on both sides.
  constexpr std::size_t largest_cached_blob = 1 << 20;
  git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_BLOB, largest_cached_blob);
  const std::array extensions = {"worktreeconfig", "partialclone"};
  git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions.data(), extensions.size());
  if (!open_current(repository_)) {
    // If it opens now, its owner was the obstacle. Opening runs nothing that its config names.
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
    if (!open_current(repository_)) fail_to_open();
    require_trust(repository_);
  }
  check_loose_objects_on_read(repository_);
  if (const char* folder = git_repository_workdir(repository_)) root_ = fs::canonical(folder);
  promisor_ = promisor_remote();
}

Repository::Repository(const std::string& folder) {
  git_libgit2_init();
  if (git_repository_open_ext(&repository_, folder.c_str(), GIT_REPOSITORY_OPEN_NO_SEARCH,
                              nullptr) != 0) {
    throw Error(folder, 0, "cannot be opened as a git repository: " + libgit::last_error());
  }
  check_loose_objects_on_read(repository_);
  promisor_ = promisor_remote();
}

Repository::~Repository() {
  git_repository_free(repository_);
  git_libgit2_shutdown();
}

Strings Repository::remotes() const {
  git_strarray names{};
  git_remote_list(&names, repository_);
  Strings result(names.strings, names.strings + names.count);
  git_strarray_dispose(&names);
  return result;
}

std::string Repository::main_remote() const {
  const Strings names = remotes();
  const bool has_origin = std::count(names.begin(), names.end(), "origin") > 0;
  return has_origin || names.empty() ? "origin" : names.front();
}

Strings Repository::remote_urls() const {
  Strings urls;
  for (const std::string& name : remotes()) {
    Owned<git_remote, git_remote_free> remote;
    if (git_remote_lookup(remote.out(), repository_, name.c_str()) != 0) continue;
    if (const char* url = git_remote_url(remote.get())) urls.emplace_back(url);
  }
  return urls;
}

std::string Repository::promisor_remote() const {
  Owned<git_config, git_config_free> config;
  if (git_repository_config_snapshot(config.out(), repository_) != 0) return "";
  const char* named = nullptr;
  if (git_config_get_string(&named, config.get(), "extensions.partialclone") == 0) return named;
  for (const std::string& name : remotes()) {
    int promises = 0;
    git_config_get_bool(&promises, config.get(), say("remote.{}.promisor", name).c_str());
    if (promises != 0) return name;
  }
  return "";
}

bool Repository::is_shallow() const {
  // libgit2's own answer is wrong in a linked worktree.
  return fs::exists(fs::path(git_repository_commondir(repository_)) / "shallow");
}

std::optional<Outcome> Repository::run_git(Strings arguments, const std::string& input) const {
  if (!is_installed("git")) return std::nullopt;
  arguments.insert(arguments.begin(),
                   {"git", say("--git-dir={}", git_repository_path(repository_))});
  return run_program(
      {.command = arguments, .input = input, .variables = {{"GIT_TERMINAL_PROMPT", "0"}}});
}

std::optional<std::string> Repository::find_commit(const std::string& revision) const {
  const std::scoped_lock lock(git_mutex_);
  Owned<git_object, git_object_free> object;
  Owned<git_object, git_object_free> peeled;
  int status = git_revparse_single(object.out(), repository_, revision.c_str());
  if (status == 0) status = git_object_peel(peeled.out(), object.get(), GIT_OBJECT_COMMIT);
  fail_if_damaged(status, revision);
  if (status == GIT_ENOTFOUND) fail_if_dangling(repository_, revision);
  if (status != 0) return std::nullopt;
  return libgit::text_of(*git_object_id(peeled.get()));
}

std::string Repository::fetch_command(const std::string& revision) const {
  const std::scoped_lock lock(git_mutex_);
  std::string remote = main_remote();
  std::string refspec = say("{}:{}", revision, revision);
  if (revision.size() == GIT_OID_HEXSZ) {
    refspec = revision;
  } else if (is_version_like(revision) && !contains(revision, "/")) {
    refspec = say("refs/tags/{}:refs/tags/{}", revision, revision);
  }
  for (const std::string& name : remotes()) {
    if (!revision.starts_with(name + "/")) continue;
    remote = name;
    refspec = say("{}:refs/remotes/{}", revision.substr(name.size() + 1), revision);
  }
  return say("git fetch {}{} {}", is_shallow() ? "--depth=1 " : "", shell_quote(remote),
             shell_quote(refspec));
}

std::string Repository::commit(const std::string& revision) const {
  if (const auto found = find_commit(revision)) return *found;
  const std::string start = revision.substr(0, revision.find_first_of("~^"));
  const std::string remote = main_remote();
  if (find_commit(say("{}/{}", remote, revision))) {
    throw Error(say("there is no {} here; did you mean {}/{}?", revision, remote, revision));
  }
  if (const auto tip = find_commit(start); tip && is_shallow()) {
    const auto steps = std::count_if(revision.begin(), revision.end(),
                                     [](char letter) { return letter == '~' || letter == '^'; });
    const std::int64_t more = parse_integer(revision.substr(revision.rfind('~') + 1)).value_or(1);
    throw Error(say("this shallow clone ends before {}. Run: git fetch --depth={} {} {}", revision,
                    steps + more, shell_quote(remote), *tip));
  }
  if (find_commit(start) || remotes().empty()) throw Error(say("there is no commit {}", revision));
  throw Error(say("there is no {} in this clone. If the remote has it, run: {}", start,
                  fetch_command(start)));
}

std::string Repository::merge_base(const std::string& first, const std::string& second) const {
  const Strings tips = {commit(first), commit(second)};
  // libgit2 fails, and leaks, at the edge of a shallow clone even if the merge base lies within it.
  const auto asked = is_shallow() ? run_git({"merge-base", tips[0], tips[1]}) : std::nullopt;
  if (asked && asked->succeeded()) return std::string(trim(asked->output));
  const git_oid one = libgit::id_of(tips[0]);
  const git_oid other = libgit::id_of(tips[1]);
  git_oid base{};
  if (!asked) {
    const int status = git_merge_base(&base, repository_, &one, &other);
    if (status == 0) return libgit::text_of(base);
    if (!is_shallow()) fail_if_damaged(status, say("the history of {} and {}", first, second));
  }
  if (!is_shallow()) throw Error(say("{} and {} have no common ancestor", first, second));
  throw Error(
      say("this shallow clone ends before {} and {} meet. Run: git fetch --unshallow {} {} {}",
          first, second, shell_quote(main_remote()), tips[0], tips[1]));
}

bool is_version_like(std::string_view revision) {
  const std::size_t dot = revision.find('.');
  const auto is_digit = [&](std::size_t place) {
    return place < revision.size() && revision[place] >= '0' && revision[place] <= '9';
  };
  return dot != std::string_view::npos && is_digit(dot - 1) &&
         (is_digit(dot + 1) || revision.ends_with('*'));
}

}  // namespace risk::repo
