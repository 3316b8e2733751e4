#include "analyzer/kube/api/exposure.h"

#include "analyzer/base/text.h"
#include "analyzer/kube/api/kind_rows.h"
#include "analyzer/kube/api/known_metadata.h"
#include "analyzer/kube/fields/service.h"

namespace risk {
namespace {

bool limits_sources(const Node& ranges) {
  return ranges.size() > 0 && !contains_any(to_text(ranges), {"0.0.0.0/0", "::/0"});
}

}  // namespace

bool is_load_balancer(const Object& service) { return is_balanced(service.effective["spec"]); }

std::string port_label(const Node& port) {
  return port["name"].exists() ? say("{} ({})", port["port"], port["name"]) : to_text(port["port"]);
}

Restriction restriction_of(const Object& object, const Knowledge& knowledge) {
  const KnownMetadata internal =
      metadata_meaning(MetadataRow::Meaning::internal, object, knowledge);
  if (internal.value.exists()) return {say("annotation {}", internal.key), true, internal.value};
  if (row_with(object, knowledge, &KindRow::internal) != nullptr)
    return {"its controller's private default", true};
  const Node& ranges = object.effective["spec"]["loadBalancerSourceRanges"];
  if (limits_sources(ranges)) return {"loadBalancerSourceRanges", false, ranges};
  for (const KnownMetadata& known : known_metadata(object, knowledge)) {
    if (known.row->meaning == MetadataRow::Meaning::sources && limits_sources(known.value))
      return {say("annotation {}", known.key), false, known.value};
  }
  return {};
}

}  // namespace risk
