#include "analyzer/system/cpus.h"

#include <sched.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <thread>

#include "analyzer/base/text.h"

namespace risk {
namespace {

/// No limit reads "max" in v2 and -1 in v1.
std::optional<std::size_t> quota_in(const std::filesystem::path& folder, bool is_v2) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (is_v2) {
    std::ifstream(folder / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<std::size_t>((quota - 1) / period + 1);
}

}  // namespace

std::optional<std::size_t> cgroup_cpu_quota(const std::string& root) {
  namespace fs = std::filesystem;
  std::optional<std::size_t> tightest;
  std::ifstream memberships(fs::path(root) / "proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(memberships, id, ':') &&
                                           std::getline(memberships, controllers, ':') &&
                                           std::getline(memberships, group);) {
    const bool is_v2 = controllers.empty();
    if (!is_v2 && !contains("," + controllers + ",", ",cpu,")) continue;
    const fs::path mount = fs::path(root) / "sys/fs/cgroup" / (is_v2 ? "" : "cpu");
    // A container may have its own group mounted as the top, so the walk ends there.
    for (fs::path below = fs::path(group).relative_path();; below = below.parent_path()) {
      const std::optional<std::size_t> quota = quota_in(mount / below, is_v2);
      if (quota && (!tightest || *quota < *tightest)) tightest = quota;
      if (below.empty()) break;
    }
  }
  return tightest;
}

std::size_t usable_cpus() {
  std::size_t allowed = std::thread::hardware_concurrency();
#ifdef __linux__
  if (cpu_set_t mask; sched_getaffinity(0, sizeof mask, &mask) == 0)
    allowed = static_cast<std::size_t>(CPU_COUNT(&mask));
#endif
  return std::min(allowed, cgroup_cpu_quota("/").value_or(allowed));
}

}  // namespace risk
