#include <algorithm>
#include <tuple>

#include "analyzer/check/rule.h"
#include "analyzer/kube/api/kinds.h"
#include "analyzer/kube/expressions/message.h"
#include "analyzer/model/policies/compiled_policy.h"
#include "analyzer/model/timeline.h"

namespace risk::rules::apply::invalid_policy {
namespace {

/// `result` is empty if any type will do.
std::string problem_of(const cel::Program& program, std::string_view result) {
  if (!program.fault().empty()) return say("does not compile: {}", program.fault());
  const cel::Expression* expression = program.expression();
  if (expression == nullptr || result.empty() || expression->type.is(result)) return {};
  return say("gives {}, not {}", expression->type, result);
}

std::optional<Finding> judge(const Object& policy, const Node& held, const KubeVersion& version) {
  const CompiledPolicy compiled(policy.effective["spec"], version);
  const std::tuple<std::string_view, const std::vector<PolicyExpression>*, std::string_view>
      lists[] = {{"variables", &compiled.variables, ""},
                 {"matchConditions", &compiled.conditions, "bool"},
                 {"validations", &compiled.validations, "bool"},
                 {"auditAnnotations", &compiled.annotations, ""}};
  for (const auto& [key, list, result] : lists) {
    for (const PolicyExpression& one : *list) {
      // The server goes on taking an expression that it holds.
      if (std::ranges::count(held[key].items(), one.entry) > 0) continue;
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
  return std::nullopt;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Step& step : upgrade.derived<Timeline>().steps()) {
    if (!step.sends() || !step.object.id.is(groups::admission, policy_kind)) continue;
    const Object* current = upgrade.before().find(step.object.id);
    const Node held = current != nullptr ? current->effective["spec"] : Node();
    if (held == step.object.effective["spec"]) continue;
    if (std::optional<Finding> finding = judge(step.object, held, upgrade.setting().version))
      findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/invalid-policy",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .summary =
        "An expression of a ValidatingAdmissionPolicy does not compile, or has the wrong type.",
    .fix =
        "Correct the expression. A new one may call only the functions that the cluster's previous "
        "minor version has too.",
    .many = "{} admission policies are invalid",
    .check = check};
}  // namespace risk::rules::apply::invalid_policy
