
#include "analyzer/check/rule.h"
#include "analyzer/kube/api/built_in.h"
#include "analyzer/model/apply/ownership.h"

namespace risk::rules::apply::not_owned {
namespace {

bool has_mark(const Object& object, const OwnershipMark& mark) {
  return object.effective["metadata"][mark.section][mark.key].text() == mark.value;
}

Remedies adoption(const Object& object, const Target& target) {
  Remedy remedy{tell("Mark {} as the release's", object.id)};
  for (const std::string_view section : {"labels", "annotations"}) {
    ClusterEdit::Pairs missing;
    for (const OwnershipMark& mark : ownership_marks(target)) {
      if (mark.section == section && !has_mark(object, mark))
        missing.emplace_back(mark.key, mark.value);
    }
    if (missing.empty()) continue;
    remedy.edits.push_back(
        {.action = section == "labels" ? ClusterEdit::Action::label : ClusterEdit::Action::annotate,
         .object = object.id,
         .pairs = missing,
         .overwrites = true});
  }
  return remedy.edits.empty() ? Remedies() : Remedies{remedy};
}

Text how_it_exists(const Object* old) {
  if (old == nullptr) return "exists already";
  if (old->lifecycle == Lifecycle::crds) return "moves from crds/ to the templates";
  return "was a hook and becomes an ordinary object";
}

/// Without a snapshot, only what the install or another release made is sure to be there.
bool surely_exists(const Upgrade& upgrade, const Object& current) {
  return current.live.exists() || !current.owner.empty() || current.lifecycle == Lifecycle::crds ||
         upgrade.engine().hook_policy(current).runs_on_install();
}

/// Whether the cluster has made the object by itself, though no snapshot shows it.
bool is_unseen_built_in(const Upgrade& upgrade, const Id& id) {
  // Charts name roles of their own "system:..." too.
  if (!is_built_in(id) || id.name.starts_with("system:")) return false;
  const Id ns = namespace_id(id.ns);
  const bool in_new_namespace = upgrade.after().find(ns) && !upgrade.before().find(ns);
  return upgrade.before().presence(id) == Presence::unknown && !in_new_namespace;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Target& target = upgrade.setting().target;
  if (target.takes_ownership) return findings;
  for (const Write& write : upgrade.writes()) {
    const Id& id = write.object.id;
    const Object* old = upgrade.sides().old_side.find(id);
    if ((old && old->lifecycle == Lifecycle::managed) || write.object.lifecycle == Lifecycle::crds)
      continue;
    if (write.current == nullptr) {
      if (!is_unseen_built_in(upgrade, id)) continue;
      findings.push_back(
          {.subject = id,
           .proven = false,
           .message = tell("{} is new to the release, but Kubernetes makes it by itself", id),
           .impact = "Helm refuses the upgrade, unless it has been marked as the release's"});
      continue;
    }
    Finding finding{
        .subject = id,
        .proven = surely_exists(upgrade, *write.current),
        .message = tell("{} {}, without the release's ownership metadata", id, how_it_exists(old)),
        .impact = "Helm will not adopt it, and refuses the upgrade",
        .remedies = adoption(*write.current, target)};
    if (finding.remedies.empty()) continue;
    if (const auto other = other_release(write.current->effective, target)) {
      finding.message = tell("{} belongs to release {} in namespace {}", id, as_name(other->name),
                             as_name(other->ns));
      finding.fix = "Give the object another name, or take it out of the other release first.";
      finding.remedies.clear();
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/not-owned",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .summary =
        "An object that is new to the release exists already, without Helm's marks of ownership.",
    .fix =
        "Mark the object as the release's, upgrade with --take-ownership, or give the new one "
        "another name.",
    .many = "{} objects exist already and do not belong to the release",
    .stops_before_writing = always,
    .check = check};
}  // namespace risk::rules::apply::not_owned
