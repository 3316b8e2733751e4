#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/engine/project.h"

namespace risk::rules::apply::project_forbids {
namespace {

/// All that the project has against the Application and one of its manifests.
Findings refusals(const Project& project, const Side& side, const Target& target) {
  const Text name = as_name(project.name());
  const Id release = release_subject(target);
  Findings findings;
  for (const std::string& url : project.refused_repositories()) {
    findings.push_back(
        {.subject = release,
         .key = url,
         // A repository's Secret can add it to the project.
         .proven = false,
         .message = tell("Release {} reads from {}, which AppProject {} does not permit",
                         as_name(target.release), as_value(url), name)});
  }
  const std::string& ns = project.destination().ns;
  if (!project.permits_namespace(ns)) {
    findings.push_back(
        {.subject = release,
         .key = "destination",
         .message = tell("Release {} has a destination that AppProject {} does not permit",
                         as_name(target.release), name)});
  }
  for (const Object& object : side.objects) {
    const Id& id = object.id;
    if (object.lifecycle == Lifecycle::hook && !target.engine->hook_policy(object).runs_on_upgrade)
      continue;
    if (!project.permits_kind(id)) {
      findings.push_back(
          {.subject = id,
           .message = tell("{} is of a kind that AppProject {} does not permit", id, name)});
    } else if (!id.ns.empty() && id.ns != ns && !project.permits_namespace(id.ns)) {
      findings.push_back(
          {.subject = id,
           .message = tell("{} is in a namespace that AppProject {} does not permit", id, name)});
    }
  }
  return findings;
}

Findings check(const Upgrade& upgrade) {
  const Target& target = upgrade.inputs().target;
  if (!target.project || target.operation == Operation::uninstall) return {};
  Findings findings = refusals(*target.project, upgrade.sides().new_side, target);
  const Findings former = target.former_project
                              ? refusals(*target.former_project, upgrade.sides().old_side, target)
                              : Findings();
  std::erase_if(findings, [&](const Finding& finding) {
    return std::ranges::any_of(former, [&](const Finding& old) {
      return old.subject == finding.subject && old.key == finding.key;
    });
  });
  for (Finding& finding : findings) {
    // If what is deployed breaks the limits, something widens them, such as a global project.
    finding.proven = finding.proven && former.empty();
    finding.impact = tell("{} syncs nothing of the Application", upgrade.engine());
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/project-forbids",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .summary =
        "An Application's AppProject does not permit its repository, its destination, or the kind "
        "or namespace of an object.",
    .fix = "Permit it in the AppProject first, or give the Application another project.",
    .many = "{} objects are not permitted by the AppProject",
    .stops_before_writing = always,
    .check = check};

}  // namespace risk::rules::apply::project_forbids
