#include "analyzer/model/policies/review.h"

#include <algorithm>

#include "analyzer/kube/expressions/message.h"
#include "analyzer/model/custom/custom_resources.h"
#include "analyzer/model/policies/admitted_object.h"

namespace risk {
namespace {

using cel::Value;

Node request_tree(const Review& review, std::string_view version) {
  const AdmissionRequest& request = review.request;
  const auto triple = [&](std::string_view key, std::string_view name, std::string_view in) {
    return Node::map({{"group", Node::string(request.group)},
                      {"version", Node::string(in)},
                      {std::string(key), Node::string(name)}});
  };
  return Node::map({{"kind", triple("kind", review.id.kind, version)},
                    {"resource", triple("resource", request.resource, version)},
                    {"requestKind", triple("kind", review.id.kind, request.version)},
                    {"requestResource", triple("resource", request.resource, request.version)},
                    {"name", Node::string(review.id.name)},
                    {"namespace", request.ns.empty() ? Node() : Node::string(request.ns)},
                    {"operation", Node::string(request.operation)},
                    {"dryRun", Node::boolean(false)},
                    {"options", undisclosed()}});
}

Value with_field(const Value& map, std::string_view key, const Value& value) {
  Value::Entries entries{{Value::string(key), value}};
  for (std::size_t i = 0; i < map.keys().size(); ++i)
    entries.emplace_back(map.keys()[i], map.items()[i]);
  return Value::map(std::move(entries), map.form(), map.text());
}

/// The variables of one call of a policy.
class PolicyScope {
 public:
  PolicyScope(const Review& review, const PolicyCall& call, const Sight& sight)
      : review_(review), call_(call), sight_(sight) {}

  Value evaluate(const cel::Program& program) {
    // Each variable that needs another deepens the stack.
    constexpr std::size_t most_nested = 16;
    if (nesting_ == most_nested) return cel::too_costly();
    ++nesting_;
    Value result =
        program.evaluate([this](std::string_view name) { return variable(name); }, budget_);
    --nesting_;
    return result;
  }

  Value evaluate(const PolicyExpression& expression) {
    return sight_.hides(expression.source) ? Value::unknown("an expression whose text is not known")
                                           : evaluate(expression.program);
  }

 private:
  std::optional<Value> variable(std::string_view name) {
    if (const auto found = known_.find(name); found != known_.end()) return found->second;
    std::optional<Value> value = compute(name);
    if (value) known_.emplace(name, *value);
    return value;
  }

  std::optional<Value> compute(std::string_view name) {
    if (name == "object") return in_asked_version(name, review_.object, sight_);
    if (name == "oldObject") {
      return in_asked_version(name, review_.old_object,
                              review_.compares_secrets ? sight_ : sight_.without_secrets());
    }
    if (name == "params")
      return call_.params ? admitted_value(call_.params->effective, call_.params_crd, sight_)
                          : Value();
    if (name == "request") {
      return with_field(plain_value(request_tree(review_, call_.version), sight_), "userInfo",
                        Value::unknown("the requesting user"));
    }
    if (name == "namespaceObject") return namespace_object();
    if (name.starts_with("authorizer")) return Value::unknown("the requesting user's rights");
    for (const PolicyExpression& one : call_.policy.variables) {
      if (name == say("variables.{}", one.entry["name"].text())) return evaluate(one);
    }
    return std::nullopt;
  }

  Value in_asked_version(std::string_view name, const Node& tree, const Sight& sight) const {
    if (!tree.exists()) return {};
    const auto [slot, is_new] =
        review_.converted.try_emplace(say("{} {}", name, sight.shows_secrets));
    if (is_new) slot->second = admitted_value(tree, review_.crd, sight);
    if (version_of(tree["apiVersion"].text()) == call_.version) return slot->second;
    if (review_.crd == nullptr || Crd{review_.crd->effective}.converts_by_webhook())
      return Value::unknown("an object in another version");
    return with_field(slot->second, "apiVersion",
                      Value::string(say("{}/{}", review_.id.group, call_.version)));
  }

  Value namespace_object() const {
    if (review_.id.ns.empty()) return {};
    if (review_.space != nullptr) return admitted_value(review_.space->effective, nullptr, sight_);
    const auto partly = [](std::string_view key, const Value& value) {
      return Value::map({{Value::string(key), value}}, cel::Form::open,
                        "a Namespace that is not at hand");
    };
    return partly("metadata", partly("name", Value::string(review_.id.ns)));
  }

  const Review& review_;
  const PolicyCall& call_;
  Sight sight_;
  cel::Budget budget_;
  std::size_t nesting_ = 0;
  std::map<std::string, Value, std::less<>> known_;
};

class PolicyRun {
 public:
  PolicyRun(const Review& review, const PolicyCall& call)
      : call_(call),
        scope_(review, call, sight_of_real_values()),
        printable_(review, call, sight_of_real_values().without_secrets()) {}

  Decision decide() {
    // A false condition skips the policy even beside an error, and an unknown one might be false.
    std::optional<Decision> failure;
    std::optional<Decision> doubt;
    for (const PolicyExpression& condition : call_.policy.conditions) {
      const Value result = scope_.evaluate(condition);
      if (result.is_false()) return {};
      if (result.is(cel::Kind::unknown)) doubt = unknown(result);
      if (result.is(cel::Kind::error) && !failure)
        failure = call_.enforces ? failed(condition) : Decision();
    }
    Decision decision = failure ? *failure : validate();
    return doubt && decision.is != Decision::Is::allows ? *doubt : decision;
  }

 private:
  static Decision unknown(const Value& result) {
    return {Decision::Is::unknown, std::string(result.text())};
  }

  Decision failed(const PolicyExpression& expression) {
    if (!call_.fails_closed) return {};
    return {Decision::Is::denies,
            error_message(expression.source.text(), printable_.evaluate(expression))};
  }

  Decision judge(const PolicyExpression& validation) {
    const Value result = scope_.evaluate(validation);
    if (result.is_true()) return {};
    if (result.is(cel::Kind::unknown)) return unknown(result);
    if (result.is(cel::Kind::error)) return failed(validation);
    const Value message = validation.message ? printable_.evaluate(*validation.message) : Value();
    return {Decision::Is::denies,
            failure_message(validation.entry, validation.source.text(), message)};
  }

  Decision validate() {
    Decision gravest;
    const auto weigh = [&](Decision decision) {
      if (decision.is > gravest.is) gravest = std::move(decision);
    };
    for (const PolicyExpression& validation : call_.policy.validations) {
      if (call_.enforces && gravest.is != Decision::Is::denies) weigh(judge(validation));
    }
    // An annotation that cannot be computed denies whatever the binding's actions are.
    for (const PolicyExpression& annotation : call_.policy.annotations) {
      if (scope_.evaluate(annotation).is(cel::Kind::error)) weigh(failed(annotation));
    }
    return gravest;
  }

  const PolicyCall& call_;
  PolicyScope scope_;
  PolicyScope printable_;  ///< Sees no secrets.
};

}  // namespace

Decision decide(const Review& review, const PolicyCall& call) {
  return PolicyRun(review, call).decide();
}

}  // namespace risk
