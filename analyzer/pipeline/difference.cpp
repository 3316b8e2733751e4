#include "analyzer/pipeline/difference.h"

#include <algorithm>
#include <set>

#include "analyzer/yaml/splitter.h"

namespace risk {
namespace {

std::multiset<std::uint64_t> object_hashes(const Manifest& manifest) {
  std::multiset<std::uint64_t> hashes;
  for (const Object& object : manifest) hashes.insert(object.declared.hash());
  return hashes;
}

/// Helm prints hooks in several orders, and `crds/` only at times.
std::multiset<std::string_view> document_texts(std::span<const RenderedPart> parts) {
  std::multiset<std::string_view> texts;
  for (const RenderedPart& part : parts) {
    for (const Chunk& chunk : split_documents(part.text.bytes, part.text.name)) {
      const std::string& path = chunk.template_path;
      if (path.find("/crds/") >= path.find("/templates/")) texts.insert(trim(chunk.text));
    }
  }
  return texts;
}

}  // namespace

bool manifests_differ(const Renders& renders, const Inputs& inputs) {
  if (renders.old_parts().empty() || !inputs.chart_refusals.empty() ||
      object_hashes(inputs.old_side) != object_hashes(inputs.new_side))
    return true;
  const auto is_chart = [](const RenderedPart& part) { return part.rendering != nullptr; };
  return std::ranges::all_of(renders.old_parts(), is_chart) &&
         std::ranges::all_of(renders.new_parts(), is_chart) &&
         document_texts(renders.old_parts()) != document_texts(renders.new_parts());
}

}  // namespace risk
