#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analyzer/model/pods/storage.h"

namespace risk {

/// What a container finds at a path.
struct FileStatus {
  enum class Place {
    image,    ///< No mount holds it.
    volume,   ///< A volume whose content the inputs do not show.
    present,  ///< A ConfigMap or Secret has the file, or the folder.
    absent,   ///< The ConfigMaps and Secrets that are mounted there do not.
  };

  Place place = Place::image;
  std::optional<Id> source;          ///< If ConfigMaps or Secrets are mounted there, one of them.
  std::optional<std::int64_t> mode;  ///< Of a file that is present.
  bool is_read_only = false;
};

class FileSystem {
 public:
  FileSystem(const World& world, const Workload& workload, const Node& container);

  FileStatus status(std::string_view path) const;

 private:
  const World& world_;
  const Workload& workload_;
  std::vector<Mount> mounts_;
  bool has_read_only_root_;
};

}  // namespace risk
