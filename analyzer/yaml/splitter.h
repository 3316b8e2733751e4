#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace risk {

/// The text of one document.
struct Chunk {
  std::string_view text;
  int first_line = 1;
  std::string template_path;
};

/// Splits at each line that starts with `---`, as Helm does, and drops chunks without content and
/// what Helm prints around a manifest: pull progress, a release's header and values, and its notes.
std::vector<Chunk> split_documents(std::string_view text, const std::string& file);

}  // namespace risk
