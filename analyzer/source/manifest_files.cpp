#include "analyzer/source/manifest_files.h"

#include <algorithm>
#include <filesystem>

#include "analyzer/base/error.h"
#include "analyzer/base/text.h"
#include "analyzer/system/files.h"

namespace risk {

namespace fs = std::filesystem;

std::vector<Source> read_manifest_files(const std::string& path) {
  std::error_code error;
  std::vector<Source> sources;
  if (!fs::is_directory(path, error)) {
    sources.push_back(read_file(path));
    return sources;
  }
  Strings names;
  fs::recursive_directory_iterator entry(path, error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const std::string name = lower(entry->path().filename().string());
    if (name.starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (is_one_of(fs::path(name).extension().string(), {".yaml", ".yml", ".json"}) &&
               !name.starts_with("kustomization.") && !entry->is_directory()) {
      names.push_back(entry->path().string());
    }
  }
  if (error) throw Error(path, 0, "cannot read: " + lower(error.message()));
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) sources.push_back(read_file(name));
  return sources;
}

}  // namespace risk
