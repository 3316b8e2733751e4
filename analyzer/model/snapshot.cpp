#include "analyzer/model/snapshot.h"

#include <algorithm>

#include "analyzer/base/error.h"
#include "analyzer/kube/manifest.h"

namespace risk {

bool Snapshot::covers(std::string_view group, std::string_view kind, std::string_view ns) const {
  return std::any_of(coverage.begin(), coverage.end(), [&](const Coverage& covered) {
    return covered.kind == kind && covered.group == group &&
           (covered.ns.empty() || covered.ns == ns);
  });
}

Snapshot read_snapshot(std::span<const Source> sources) {
  Snapshot snapshot{.given = !sources.empty(), .objects = read_manifest(sources)};
  for (Object& object : snapshot.objects) {
    if (object.origin.has_ignored_rest) {
      throw Error(object.origin.file, object.origin.line,
                  "more follows this document; put `---` between documents, or repeat --live");
    }
    object.lifecycle = Lifecycle::outside;
    std::swap(object.live, object.declared);
    if (!snapshot.covers(object.id.group, object.id.kind, "")) {
      snapshot.coverage.push_back({object.id.group, object.id.kind, ""});
    }
  }
  return snapshot;
}

}  // namespace risk
