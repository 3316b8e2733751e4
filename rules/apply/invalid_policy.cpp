#include <algorithm>
#include <tuple>

#include "analyzer/check/rule.h"
#include "analyzer/kube/api/kinds.h"
#include "analyzer/kube/expressions/message.h"
#include "analyzer/model/custom/custom_resources.h"
#include "analyzer/model/policies/compiled_policy.h"
#include "analyzer/model/timeline.h"

namespace risk::rules::apply::invalid_policy {
namespace {

constexpr int first_minor_with_conditions = 28;

/// `result` is empty if any type will do.
std::string problem_of(const cel::Program& program, std::string_view result) {
  if (!program.fault().empty()) return say("does not compile: {}", program.fault());
  const cel::Expression* expression = program.expression();
  if (expression == nullptr || result.empty() || expression->type.is(result)) return {};
  return say("gives {}, not {}", expression->type, result);
}

Finding not_compiled(const Object& policy) {
  return unchecked(tell("Whether the CEL expressions of {} compile.", policy.id));
}

/// `spec` is that of a policy, or one webhook. `held` is the same in the cluster.
std::optional<Finding> judge(const Object& policy, const Node& spec, const Node& held,
                             const KubeVersion& version) {
  if (spec == held) return std::nullopt;
  const CompiledPolicy compiled(spec, version);
  const std::tuple<std::string_view, const std::vector<PolicyExpression>*, std::string_view>
      lists[] = {{"variables", &compiled.variables, ""},
                 {"matchConditions", &compiled.conditions, "bool"},
                 {"validations", &compiled.validations, "bool"},
                 {"auditAnnotations", &compiled.annotations, ""}};
  bool is_open = false;
  for (const auto& [key, list, result] : lists) {
    for (const PolicyExpression& one : *list) {
      // The server goes on taking an expression that it holds.
      if (std::ranges::count(held[key].items(), one.entry) > 0) continue;
      const bool is_hidden = sight_of_real_values().hides(one.source);
      is_open |= is_hidden || one.program.expression() == nullptr;
      if (is_hidden) continue;
      Node at = one.source;
      std::string problem = problem_of(one.program, result);
      if (problem.empty() && one.message) {
        at = one.entry["messageExpression"];
        problem = problem_of(*one.message, "string");
      }
      if (problem.empty()) continue;
      return Finding{.subject = policy.id,
                     .at = at,
                     // A later version than we know may have functions that we do not.
                     .proven = version.minor <= newest_known_version().minor,
                     .message = tell("{} is invalid: {} {}", policy.id,
                                     as_foreign(excerpt(at.text())), as_foreign(problem)),
                     .impact = "The API server refuses it, and the upgrade fails",
                     .cause = policy.id};
    }
  }
  return is_open ? std::optional(not_compiled(policy)) : std::nullopt;
}

Findings check(const Upgrade& upgrade) {
  const KubeVersion& version = upgrade.setting().version;
  Findings findings;
  for (const Step& step : upgrade.derived<Timeline>().steps()) {
    const Object& object = step.object;
    if (!step.sends() || object.id.group != groups::admission) continue;
    const Object* current = upgrade.before().find(object.id);
    const Node held = current != nullptr ? current->effective : Node();
    std::optional<Finding> finding;
    if (object.id.kind == policy_kind)
      finding = judge(object, object.effective["spec"], held["spec"], version);
    if (object.id.kind == "MutatingAdmissionPolicy" && object.effective["spec"] != held["spec"])
      finding = not_compiled(object);
    for (const Node& webhook : object.effective["webhooks"].items()) {
      if ((finding && !finding->unchecked) || version.before(first_minor_with_conditions)) break;
      const Node former = held["webhooks"].item_with("name", webhook["name"].text());
      if (std::optional<Finding> found = judge(object, webhook, former, version))
        finding = std::move(found);
    }
    if (finding) findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/invalid-policy",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .summary =
        "An expression of a ValidatingAdmissionPolicy or a webhook does not compile, or has the "
        "wrong type.",
    .fix =
        "Correct the expression. A new one may call only the functions that the cluster's previous "
        "minor version has too.",
    .many = "{} admission policies or webhooks are invalid",
    .check = check};
}  // namespace risk::rules::apply::invalid_policy
