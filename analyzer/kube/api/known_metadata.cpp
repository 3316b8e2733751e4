#include "analyzer/kube/api/known_metadata.h"

#include "analyzer/kube/api/kind_rows.h"

namespace risk {

std::vector<KnownMetadata> known_metadata(const Object& object, const Knowledge& knowledge,
                                          const Node& pod) {
  std::vector<KnownMetadata> found;
  for (const KindRow* kind : rows_about(object, knowledge)) {
    for (const MetadataRow& row : kind->metadata) {
      const Node& metadata = (row.on_pods ? pod : object.effective)["metadata"];
      for (const Entry& entry : metadata[row.is_label ? "labels" : "annotations"].entries()) {
        if (!matches_any(row.keys, entry.key)) continue;
        const std::string value = lower(entry.value.text());
        if (row.values.empty() ? !is_one_of(value, {"", "false"}) : matches_any(row.values, value))
          found.push_back({entry.key, entry.value, &row});
      }
    }
  }
  return found;
}

KnownMetadata metadata_meaning(MetadataRow::Meaning meaning, const Object& object,
                               const Knowledge& knowledge) {
  for (const KnownMetadata& known : known_metadata(object, knowledge)) {
    if (known.row->meaning == meaning) return known;
  }
  return {};
}

}  // namespace risk
