#include "analyzer/model/policies/matching.h"

#include <algorithm>

#include "analyzer/kube/fields/selector.h"

namespace risk {
namespace {

using Is = PolicyMatch::Is;

/// The version in which some rule lists the request; empty if none does.
std::string_view listed_version(const Node& rules, bool takes_equivalents, const Review& review) {
  const AdmissionRequest& request = review.request;
  std::string_view equivalent;
  for (const Node& rule : rules.items()) {
    const Node& names = rule["resourceNames"];
    if (!lists_resource(rule, request) || (names.size() > 0 && !names.has_item(review.id.name)))
      continue;
    if (has_item_or_star(rule["apiVersions"], request.version)) return request.version;
    for (const std::string& version : request.equivalent_versions) {
      if (takes_equivalents && equivalent.empty() && rule["apiVersions"].has_item(version))
        equivalent = version;
    }
  }
  return equivalent;
}

Is labels_match(const Node& selector, const Node& labels) {
  if (!selector.exists()) return Is::yes;
  const auto is_open = [&](std::string_view key) {
    return contains(labels[key].text(), stand_in_prefix);
  };
  const bool asks_open =
      std::ranges::any_of(selector["matchLabels"].entries(), is_open, &Entry::key) ||
      std::ranges::any_of(selector["matchExpressions"].items(), [&](const Node& expression) {
        return is_open(expression["key"].text());
      });
  if (asks_open) return Is::unlikely;
  return selector_matches(selector, labels) ? Is::yes : Is::no;
}

Is objects_match(const Node& selector, const Review& review) {
  Is best = Is::no;
  for (const Node* object : {&review.object, &review.old_object}) {
    if (object->exists())
      best = std::max(best, labels_match(selector, (*object)["metadata"]["labels"]));
  }
  return best;
}

Is namespace_match(const Node& selector, const Review& review) {
  if (review.request.ns.empty() || !selector.exists()) return Is::yes;
  const bool is_itself = review.id.is("", "Namespace");
  const Node space = is_itself      ? (review.object.exists() ? review.object : review.old_object)
                     : review.space ? review.space->effective
                                    : Node();
  const Node labels =
      space["metadata"]["labels"].with(namespace_name_label, Node::string(review.request.ns));
  if (space.exists() || asks_only_for_name(selector)) return labels_match(selector, labels);
  // Its name alone may rule it out.
  const Node& named = selector["matchLabels"][namespace_name_label];
  const bool is_ruled_out =
      (named.exists() && named.text() != review.request.ns) ||
      std::ranges::any_of(selector["matchExpressions"].items(), [&](const Node& expression) {
        return expression["key"].text() == namespace_name_label &&
               !expression_matches(expression, labels);
      });
  return is_ruled_out ? Is::no : selector_matches(selector, labels) ? Is::likely : Is::unlikely;
}

}  // namespace

PolicyMatch match_resources(const Node& criteria, const Review& review) {
  const bool takes_equivalents = criteria["matchPolicy"].text() != "Exact";
  const Node& rules = criteria["resourceRules"];
  const std::string_view version =
      rules.size() > 0 ? listed_version(rules, takes_equivalents, review) : review.request.version;
  if (version.empty() ||
      !listed_version(criteria["excludeResourceRules"], takes_equivalents, review).empty())
    return {};
  return {std::min(objects_match(criteria["objectSelector"], review),
                   namespace_match(criteria["namespaceSelector"], review)),
          version};
}

}  // namespace risk
