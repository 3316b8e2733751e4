#include "analyzer/model/hook.h"

#include <algorithm>

#include "analyzer/base/text.h"
#include "analyzer/kube/crd/definition.h"
#include "analyzer/model/install_order.h"

namespace risk {
namespace {

const Node& annotation(const Object& hook, std::string_view key) {
  return hook.declared["metadata"]["annotations"][key];
}

bool lists(std::string_view words, std::string_view wanted) {
  const std::vector<std::string_view> all = split(words, ',');
  return std::any_of(all.begin(), all.end(),
                     [&](std::string_view word) { return lower(trim(word)) == wanted; });
}

std::int64_t weight_of(const Object& hook) {
  return parse_integer(annotation(hook, "helm.sh/hook-weight").text()).value_or(0);
}

}  // namespace

bool runs_on(const Object& hook, std::string_view event) {
  return hook.lifecycle == Lifecycle::hook &&
         lists(annotation(hook, hook_annotation).text(), event);
}

bool has_delete_policy(const Object& hook, std::string_view policy) {
  return lists(annotation(hook, "helm.sh/hook-delete-policy").text_or("before-hook-creation"),
               policy);
}

bool hook_runs_before(const Object& first, const Object& second) {
  if (weight_of(first) != weight_of(second)) return weight_of(first) < weight_of(second);
  if (first.id.name != second.id.name) return first.id.name < second.id.name;
  return kind_installs_before(first.id.kind, second.id.kind);
}

bool outlives_its_run(const Object& hook) {
  return !has_delete_policy(hook, "hook-succeeded") || is_crd(hook.id);
}

}  // namespace risk
