#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyzer/base/source.h"
#include "analyzer/yaml/node.h"

namespace risk {

constexpr std::string_view unrendered_template =
    "this is a template that is not rendered; give the chart's folder or the output of `helm "
    "template`";

/// A key that a map has twice. The later value replaces the earlier one whole.
struct RepeatedKey {
  std::string key;
  int line = 0;
  Node hidden;
  Node kept;
};

struct Document {
  Node root;
  int line = 0;
  std::string template_path;  ///< From Helm's `# Source:` comment.
  std::vector<RepeatedKey> repeated_keys;
  std::size_t bytes = 0;          ///< Its size as written.
  bool has_ignored_rest = false;  ///< More follows before the next `---`, and Helm drops it.
};

/// Reads YAML or JSON as Helm does, in any encoding that people save it in, and without what Helm
/// prints around a manifest. Empty documents are left out. Throws an Error with file and line.
std::vector<Document> read_documents(const Source& source);

/// The same for a file of one document, such as values or config. An empty file gives a missing
/// Node.
Node read_document(const Source& source);

}  // namespace risk
