#pragma once

#include <map>
#include <mutex>

#include "analyzer/pipeline/snapshot/snapshot_index.h"
#include "analyzer/source/git/file_tree.h"

namespace risk::repo {

/// The snapshots that releases name in the config, each read once. Threads share one.
class Snapshots {
 public:
  /// A file that `tree` lacks may be in the working tree at `root`, where a pipeline has put it.
  Snapshots(const FileTree& tree, std::string root, SavedSnapshot from_flags);

  /// With no files, the snapshot of `--live`.
  const SavedSnapshot& operator()(const Strings& files) const;

 private:
  Source read(const std::string& file) const;

  const FileTree& tree_;
  std::string root_;
  mutable std::mutex mutex_;
  mutable std::map<Strings, SavedSnapshot> known_;
};

}  // namespace risk::repo
