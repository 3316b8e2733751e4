#include "analyzer/source/releases/rewrite.h"

#include "analyzer/base/text.h"
#include "analyzer/yaml/json.h"

namespace risk::repo {

std::string rewrite_manifest(const Source& manifest, const std::function<void(Document&)>& change) {
  std::string result;
  int line = 1;
  for (Document& document : read_documents(manifest)) {
    change(document);
    if (document.root.is_missing()) continue;
    result += "---\n";
    if (!document.template_path.empty()) result += say("# Source: {}\n", document.template_path);
    for (line += 1; line < document.line; ++line) result += '\n';
    result += to_json(document.root) + '\n';
    line += document.template_path.empty() ? 1 : 2;
  }
  return result;
}

std::string_view annotation_of(const Node& object, std::string_view key) {
  return object["metadata"]["annotations"][key].text();
}

Node with_annotation(const Node& object, std::string_view key, const Node& value) {
  const Node annotations = object["metadata"]["annotations"].with(key, value);
  return object.with("metadata", object["metadata"].with(
                                     "annotations", annotations.size() > 0 ? annotations : Node()));
}

Node with_namespace(const Node& object, std::string_view ns) {
  return object.with("metadata", object["metadata"].with("namespace", Node::string(ns)));
}

}  // namespace risk::repo
