#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/check/served_apis.h"
#include "analyzer/kube/api/kinds.h"
#include "analyzer/model/apply/replace.h"
#include "analyzer/model/apply/submissions.h"

namespace risk::rules::apply::unknown_field {
namespace {

/// Whether two names differ only in case, or by one letter.
bool is_near(const std::string& first, const std::string& second) {
  const auto [from_a, from_b] = std::ranges::mismatch(first, second);
  const auto [to_a, to_b] = std::mismatch(first.rbegin(), std::make_reverse_iterator(from_a),
                                          second.rbegin(), std::make_reverse_iterator(from_b));
  return to_a.base() - from_a <= 1 && to_b.base() - from_b <= 1;
}

Text fix_for(const SchemaFault& fault) {
  if (fault.schema) return "Render the field only for versions of Kubernetes that have it.";
  for (const std::string_view name : fault.parent.field_names()) {
    if (is_near(lower(name), lower(fault.key))) return tell("Did you mean {}?", as_name(name));
  }
  return {};
}

Text why_unknown(const SchemaFault& fault, const Setting& setting) {
  if (fault.schema && setting.version.minor < fault.schema->since()) {
    return tell("needs Kubernetes 1.{}", fault.schema->since());
  }
  if (fault.schema) return tell("was removed in Kubernetes 1.{}", fault.schema->until());
  if (has_data_for(setting)) return tell("is not a field of {}", as_name(fault.parent.name()));
  return tell("is not a field of {} in Kubernetes 1.16 to {}", as_name(fault.parent.name()),
              newest_known_version());
}

struct Outcome {
  Severity severity;
  Text impact;
  bool proven = true;
};

std::optional<Outcome> outcome_of(const SchemaFault& fault, const Setting& setting,
                                  ApplyMethod method, bool is_strict) {
  const bool helm_refuses = fault.at.exists() && helm_checks_fields(setting.version);
  const bool refused = helm_refuses || is_strict;
  const bool sets_nothing = !fault.at.exists() || (!fault.at.is_scalar() && fault.at.size() == 0);
  if (!refused && sets_nothing) return std::nullopt;
  if (!fault.schema && setting.version.minor > newest_known_version().minor) {
    return Outcome{Severity::note, "Unless the field is newer than that, it is dropped or refused"};
  }
  if (!refused) {
    return Outcome{fault.schema ? Severity::note : Severity::warning,
                   "Client-side apply drops the field, so it has no effect"};
  }
  if (!has_data_for(setting) && !(fault.schema && setting.version_known)) {
    return Outcome{Severity::error, "The upgrade fails, unless the cluster has such a field",
                   false};
  }
  if (helm_refuses) {
    return Outcome{Severity::error,
                   tell("{}'s validation refuses the manifest", *setting.target.engine)};
  }
  return Outcome{Severity::error,
                 method == ApplyMethod::server
                     ? Text("Server-side apply refuses the object")
                     : "Helm 4 has the API server refuse it in an object that it replaces"};
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const auto& [id, fault] : upgrade.derived<NewSchemaFaults>().all) {
    if (!fault.unknown) continue;
    const auto outcome = outcome_of(fault, upgrade.setting(), upgrade.method_for(id),
                                    refuses_unknown_fields(upgrade, id));
    if (!outcome) continue;
    findings.push_back({.subject = id,
                        .at = fault.at,
                        .key = fault.path,
                        .severity = outcome->severity,
                        .proven = outcome->proven,
                        .message = tell("{} sets {}, which {}", id, as_name(fault.path),
                                        why_unknown(fault, upgrade.setting())),
                        .impact = outcome->impact,
                        .fix = fix_for(fault),
                        .cause = id});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/unknown-field",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::apply_method,
    .summary = "An object has a field that its kind does not have in the cluster's version.",
    .fix = "Correct the field's name or indentation, or remove it.",
    .many = "{} objects have unknown fields",
    .stops_before_writing =
        [](const Finding& /*finding*/, const Setting& setting) {
          return helm_checks_fields(setting.version);
        },
    .check = check};
}  // namespace risk::rules::apply::unknown_field
