#pragma once

#include <string>
#include <vector>

#include "analyzer/knowledge/ecosystem.h"
#include "analyzer/knowledge/knowledge.h"
#include "analyzer/kube/object.h"

namespace risk {

/// An annotation or label of an object, or of its pods, that a row of the knowledge describes.
struct KnownMetadata {
  std::string key;
  Node value;
  const MetadataRow* row;
};

/// Pass the pod template of a workload for what is on its pods too.
std::vector<KnownMetadata> known_metadata(const Object& object, const Knowledge& knowledge,
                                          const Node& pod = {});

/// The first with this meaning; its value is missing if there is none.
KnownMetadata metadata_meaning(MetadataRow::Meaning meaning, const Object& object,
                               const Knowledge& knowledge);

}  // namespace risk
