#include "analyzer/source/git/file_tree.h"

#include <algorithm>
#include <filesystem>

#include "analyzer/base/error.h"
#include "analyzer/base/hash.h"
#include "analyzer/system/files.h"

namespace risk::repo {
namespace {

namespace fs = std::filesystem;

constexpr int most_links = 40;
constexpr std::size_t most_files = 200'000;

bool is_plain_file(const TreeEntry& entry) {
  return entry.kind == TreeEntry::Kind::file || entry.kind == TreeEntry::Kind::program;
}

void write_entry(const fs::path& path, const TreeEntry& entry, const std::string& bytes) {
  if (entry.kind == TreeEntry::Kind::link) {
    fs::create_directories(path.parent_path());
    return fs::create_symlink(bytes, path);
  }
  write_new_file(path, bytes);
  if (entry.kind == TreeEntry::Kind::program) {
    fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
  }
}

}  // namespace

const std::vector<Document>& BlobStore::documents(const std::string& path,
                                                  const TreeEntry& entry) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = parsed_.find(entry.id); found != parsed_.end()) return found->second;
  }
  std::vector<Document> parsed = read_documents({path, read(path, entry)});
  const std::scoped_lock lock(mutex_);
  return parsed_.try_emplace(entry.id, std::move(parsed)).first->second;
}

std::optional<std::string> FileTree::resolve(const std::string& path) const {
  // No link lies on the way to an entry, and most paths name one.
  if (const auto own = entries_.find(path); own != entries_.end() && is_plain_file(own->second))
    return path;
  std::string real = path;
  int links = 0;
  for (std::size_t end = 0; end < real.size();) {
    end = std::min(real.find('/', end + 1), real.size());
    const auto found = entries_.find(real.substr(0, end));
    if (found == entries_.end()) continue;
    const auto& [place, entry] = *found;
    if (entry.kind == TreeEntry::Kind::submodule) {
      throw Error(place, 0, "is a git submodule, whose files are not in this repository");
    }
    if (entry.kind != TreeEntry::Kind::link) continue;
    if (++links > most_links) throw Error(path, 0, "is a loop of links");
    const std::string target = store_.read(place, entry) + real.substr(end);
    try {
      real = path_from(folder_of(place), target);
    } catch (const Error&) {
      throw Error(place, 0, "is a link that leads outside the repository");
    }
    end = 0;
  }
  const auto below = entries_.lower_bound(real + "/");
  const bool has_files = below != entries_.end() && lies_in(below->first, real);
  if (real.empty() || has_files || entries_.contains(real)) return real;
  return std::nullopt;
}

bool FileTree::is_file(const std::string& path) const {
  const auto real = resolve(path);
  return real && entries_.contains(*real);
}

bool FileTree::is_folder(const std::string& path) const { return exists(path) && !is_file(path); }

const TreeEntry& FileTree::entry_of(const std::string& path) const {
  const auto real = resolve(path);
  const auto found = real ? entries_.find(*real) : entries_.end();
  if (found == entries_.end()) throw Error(path, 0, say("there is no such file in {}", label_));
  return found->second;
}

Source FileTree::read(const std::string& path) const {
  return {path, store_.read(resolve(path).value_or(path), entry_of(path))};
}

const std::vector<Document>& FileTree::documents(const std::string& path) const {
  return store_.documents(resolve(path).value_or(path), entry_of(path));
}

Node FileTree::document(const std::string& path) const {
  if (!is_file(path)) return {};
  const std::vector<Document>& all = documents(path);
  return all.empty() ? Node() : all.front().root;
}

Strings FileTree::paths_below(const std::string& folder) const {
  const std::string prefix = folder.empty() ? "" : folder + "/";
  Strings paths;
  for (auto next = entries_.lower_bound(prefix);
       next != entries_.end() && next->first.starts_with(prefix); ++next) {
    paths.push_back(next->first);
  }
  return paths;
}

void FileTree::collect(const std::string& path, int links, Strings& files) const {
  const auto real = resolve(path);
  if (!real) return;
  if (entries_.contains(*real)) return files.push_back(path);
  if (links > most_links || files.size() > most_files) throw Error(path, 0, "is a loop of links");
  for (const std::string& below : paths_below(*real)) {
    const std::string name = child_of(path, relative_to(*real, below));
    if (is_plain_file(entries_.at(below))) {
      files.push_back(name);
    } else {
      collect(name, links + 1, files);
    }
  }
}

Strings FileTree::files_in(const std::string& path) const {
  Strings files;
  collect(path, 0, files);
  return files;
}

std::string FileTree::remember(const std::string& question,
                               const std::function<std::string()>& answer) const {
  const std::scoped_lock lock(answers_->mutex);
  const auto found = answers_->known.find(question);
  return found != answers_->known.end() ? found->second
                                        : answers_->known.emplace(question, answer()).first->second;
}

std::string FileTree::digest_of(const Strings& files) const {
  std::string listing;
  for (const std::string& file : files) listing += file + '\0' + entry_of(file).id;
  return stable_digest(listing);
}

void FileTree::prepare(const Strings& files) const {
  Strings ids;
  for (const std::string& file : files) {
    if (const TreeEntry& entry = entry_of(file); !entry.on_disk) ids.push_back(entry.id);
  }
  store_.prepare(ids);
}

void FileTree::copy(const std::string& path, const std::string& root) const {
  const Strings files = files_in(path);
  prepare(files);
  for (const std::string& file : files) {
    write_entry(fs::path(root) / file, entry_of(file), read(file).bytes);
  }
}

void FileTree::check_out(const std::string& root) const {
  Strings ids;
  for (const auto& [path, entry] : entries_) {
    if (!entry.on_disk && entry.kind != TreeEntry::Kind::submodule) ids.push_back(entry.id);
  }
  store_.prepare(ids);
  for (const auto& [path, entry] : entries_) {
    if (entry.kind == TreeEntry::Kind::submodule) continue;
    write_entry(fs::path(root) / path, entry, store_.read(path, entry));
  }
}

}  // namespace risk::repo
