#include "analyzer/model/policies/policy_engines.h"

#include <algorithm>
#include <set>

#include "analyzer/kube/api/apis.h"
#include "analyzer/kube/api/kind_rows.h"
#include "analyzer/kube/api/kinds.h"
#include "analyzer/model/pods/pod_resources.h"
#include "analyzer/model/timeline.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

using KindInNamespace = std::pair<std::string, std::string>;

std::set<KindInNamespace> kinds_written(const Upgrade& upgrade) {
  std::set<KindInNamespace> written;
  for (const Step& step : upgrade.derived<Timeline>().steps()) {
    if (step.sends()) written.emplace(step.object.id.kind, step.object.id.ns);
  }
  for (const NewPods& pods : upgrade.derived<PodsToStart>().all)
    written.emplace("Pod", pods.after.id().ns);
  return written;
}

/// Of "apps/v1/Deployment", only the last part.
Strings globs_at(const Node& policy, const Strings& paths) {
  Strings globs;
  for (const std::string& path : paths) {
    for (const Node& word : select(policy, path))
      globs.emplace_back(split(word.text(), '/').back());
  }
  return globs;
}

bool lists_any(const Object& policy, const PolicyRow& row,
               const std::set<KindInNamespace>& written) {
  const Strings kinds = globs_at(policy.effective, row.kinds);
  const Strings spaces =
      policy.id.ns.empty() ? globs_at(policy.effective, row.namespaces) : Strings{policy.id.ns};
  const Strings excluded = globs_at(policy.effective, row.excluded_namespaces);
  return std::ranges::any_of(written, [&](const KindInNamespace& one) {
    const std::string& kind = one.first;
    const std::string& ns = one.second;
    const bool is_near =
        ns.empty() ? policy.id.ns.empty()
                   : (spaces.empty() || matches_any(spaces, ns)) && !matches_any(excluded, ns);
    return is_near &&
           (kinds.empty() || matches_any(kinds, kind) || matches_any(kinds, resource_of(kind)));
  });
}

}  // namespace

std::vector<Id> foreign_policies_met(const Upgrade& upgrade) {
  std::vector<Id> met;
  std::optional<std::set<KindInNamespace>> written;
  for (const Object& object : upgrade.before().objects()) {
    if (is_built_in_group(object.id.group)) continue;
    const KindRow* row = row_with(object, upgrade.setting().extensions.knowledge, &KindRow::policy);
    if (row == nullptr) continue;
    if (!written) written = kinds_written(upgrade);
    if (lists_any(object, *row->policy, *written)) met.push_back(object.id);
  }
  return met;
}

}  // namespace risk
