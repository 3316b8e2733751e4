#include "analyzer/knowledge/knowledge.h"

#include <map>
#include <mutex>

#include "analyzer/base/error.h"
#include "analyzer/knowledge/embedded.h"
#include "analyzer/knowledge/read.h"
#include "analyzer/yaml/documents.h"

namespace risk {
namespace {

/// An embedded file, and what it says once it is parsed.
struct LazyFile {
  const KnowledgeFile* file = nullptr;
  std::once_flag parsed;
  Ecosystem ecosystem;
  Program program;

  void parse() {
    std::call_once(parsed, [this] {
      const std::string name(file->name);
      try {
        const Node root = read_document({name, std::string(file->text)});
        if (file->images.empty()) {
          ecosystem = read_ecosystem(name, root);
        } else {
          program = read_program(name, root);
        }
      } catch (const Error& error) {
        throw FatalError(error.what());  // The file is ours, so no input is at fault.
      }
    });
  }
};

std::vector<LazyFile>& lazy_files() {
  static std::vector<LazyFile> all = [] {
    std::vector<LazyFile> files(knowledge_files().size());
    for (std::size_t i = 0; i < files.size(); ++i) files[i].file = &knowledge_files()[i];
    return files;
  }();
  return all;
}

bool any_word(std::string_view words, const auto& test) {
  while (!words.empty()) {
    const std::size_t end = std::min(words.find(' '), words.size());
    if (test(words.substr(0, end))) return true;
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  return false;
}

void add_rows(const Ecosystem& ecosystem, std::string_view group, std::string_view kind,
              std::vector<const KindRow*>& rows) {
  for (const KindRow& row : ecosystem.kinds) {
    if (matches_any(row.groups, group) && matches_any(row.kinds, kind)) rows.push_back(&row);
  }
}

/// Each object is asked about many times, and a cluster has few kinds.
const std::vector<const KindRow*>& embedded_rows(std::string_view group, std::string_view kind) {
  using ByKind = std::map<std::string, std::vector<const KindRow*>, std::less<>>;
  thread_local std::map<std::string, ByKind, std::less<>> known;
  auto of_group = known.find(group);
  if (of_group == known.end()) of_group = known.emplace(group, ByKind()).first;
  if (const auto found = of_group->second.find(kind); found != of_group->second.end())
    return found->second;
  std::vector<const KindRow*> rows;
  for (LazyFile& lazy : lazy_files()) {
    if (!any_word(lazy.file->groups, [&](auto glob) { return glob_match(glob, group); }) &&
        !any_word(lazy.file->extends, [&](auto word) { return word == kind; }))
      continue;
    lazy.parse();
    add_rows(lazy.ecosystem, group, kind, rows);
  }
  return of_group->second.emplace(kind, std::move(rows)).first->second;
}

}  // namespace

struct Knowledge::Configured {
  std::vector<Ecosystem> ecosystems;
  std::vector<Program> programs;

  mutable std::mutex mutex;
  mutable std::map<std::pair<std::string, std::string>, std::vector<const KindRow*>> by_kind;
};

Knowledge::Knowledge(std::vector<Ecosystem> ecosystems, std::vector<Program> programs)
    : configured_(new Configured{std::move(ecosystems), std::move(programs)}) {}

std::vector<const KindRow*> Knowledge::of_kind(std::string_view group,
                                               std::string_view kind) const {
  if (!configured_ || configured_->ecosystems.empty()) return embedded_rows(group, kind);
  const std::scoped_lock lock(configured_->mutex);
  const auto [known, is_new] =
      configured_->by_kind.try_emplace({std::string(group), std::string(kind)});
  if (is_new) {
    known->second = embedded_rows(group, kind);
    for (const Ecosystem& ecosystem : configured_->ecosystems)
      add_rows(ecosystem, group, kind, known->second);
  }
  return known->second;
}

const Program* Knowledge::program_in(std::string_view repository) const {
  if (configured_) {
    for (const Program& program : configured_->programs) {
      if (is_any_image(program.images, repository)) return &program;
    }
  }
  for (LazyFile& lazy : lazy_files()) {
    if (!any_word(lazy.file->images, [&](auto glob) { return is_image(glob, repository); }))
      continue;
    lazy.parse();
    return &lazy.program;
  }
  return nullptr;
}

std::vector<const Program*> Knowledge::programs_serving(std::string_view group) const {
  std::vector<const Program*> programs;
  for (LazyFile& lazy : lazy_files()) {
    if (lazy.file->images.empty() ||
        !any_word(lazy.file->groups, [&](auto glob) { return glob_match(glob, group); }))
      continue;
    lazy.parse();
    programs.push_back(&lazy.program);
  }
  if (!configured_) return programs;
  for (const Program& program : configured_->programs) {
    if (matches_any(program.groups, group)) programs.push_back(&program);
  }
  return programs;
}

}  // namespace risk
