#include <map>
#include <set>

#include "analyzer/check/rule.h"
#include "analyzer/kube/api/built_in.h"
#include "analyzer/model/timeline.h"

namespace risk::rules::apply::missing_namespace {
namespace {

/// The objects that are created in each namespace that the upgrade does not make in time.
std::map<std::string, std::vector<Id>> needed_namespaces(const Upgrade& upgrade) {
  std::map<std::string, std::vector<Id>> needed;
  std::set<std::string> made{""};
  std::set<Id> created;  // A hook may run twice.
  for (const Step& step : upgrade.derived<Timeline>().steps()) {
    if (step.action != Step::Action::create) continue;
    const Id& id = step.object.id;
    if (id.is("", "Namespace")) made.insert(id.name);
    if (!made.contains(id.ns) && created.insert(id).second) needed[id.ns].push_back(id);
  }
  return needed;
}

/// Those that must exist, whatever the snapshot lists.
std::set<std::string> namespaces_in_use(const Upgrade& upgrade) {
  const Target& target = upgrade.setting().target;
  std::set<std::string> used;
  if (!upgrade.sides().is_install() || target.creates_namespace) used.insert(target.ns);
  for (const Object& object : upgrade.before().objects()) used.insert(object.id.ns);
  for (const Object& object : upgrade.sides().old_side.objects) used.insert(object.id.ns);
  return used;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const auto needed = needed_namespaces(upgrade);
  if (needed.empty()) return findings;
  const std::set<std::string> used = namespaces_in_use(upgrade);
  for (const auto& [name, objects] : needed) {
    const Id id = namespace_id(name);
    const Object* found = upgrade.before().find(id);
    const bool ending = found != nullptr && found->live["status"]["phase"].text() == "Terminating";
    if (!ending && (found != nullptr || used.contains(name) || is_built_in(id))) continue;
    const bool made_later = upgrade.after().find(id) != nullptr && !ending;
    if (!ending && !made_later && upgrade.before().presence(id) != Presence::absent) {
      if (name == upgrade.setting().target.ns) continue;
      findings.push_back(unchecked(tell("Whether namespace {} exists.", as_name(name))));
      continue;
    }
    const Text state = ending       ? "is being deleted"
                       : made_later ? Text("the upgrade only creates after this hook")
                                    : "does not exist";
    Finding finding{
        .subject = objects.front(),
        .path = "metadata.namespace",
        .message =
            tell("{} is created in namespace {}, which {}", objects.front(), as_name(name), state),
        .impact = tell("The API server refuses {} there", counted(objects.size(), "object")),
        .related = {objects.begin() + 1, objects.end()}};
    finding.proven = ending || made_later || !upgrade.setting().target.follows_others;
    if (made_later) finding.fix = "Run the hook after the upgrade, or in a namespace that exists.";
    if (!ending && !made_later)
      finding.remedies = {{tell("Create {}", id), {{ClusterEdit::Action::create_namespace, id}}}};
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/missing-namespace",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::apply_method,
    .summary = "An object is created in a namespace that does not exist or is being deleted.",
    .fix = "Create the namespace first, or add it to the chart.",
    .check = check};
}  // namespace risk::rules::apply::missing_namespace
