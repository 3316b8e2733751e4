#include "cli/forge/step_summary.h"

#include <filesystem>

#include "analyzer/system/files.h"

namespace risk::forge {

bool append_step_summary(const report::Report& report, renderers::Options options) {
  constexpr std::uintmax_t limit = 1'048'576;  // Past it GitHub drops the whole summary.
  const std::string path = environment("GITHUB_STEP_SUMMARY");
  if (path.empty()) return false;
  std::error_code missing;
  const std::uintmax_t size = std::filesystem::file_size(path, missing);
  const std::uintmax_t used = (missing ? 0 : size) + 1;
  if (used >= limit) return false;
  options.max_bytes = limit - used;

  append_to_file(path, '\n' + renderers::markdown(report, options));
  return true;
}

}  // namespace risk::forge
