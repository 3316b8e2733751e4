#include "analyzer/kube/schema/crd/rule_checks.h"

#include <algorithm>

#include "analyzer/base/text.h"
#include "analyzer/base/unicode.h"
#include "analyzer/cel/names.h"
#include "analyzer/kube/expressions/message.h"
#include "analyzer/kube/schema/crd/rule_compiler.h"
#include "analyzer/kube/schema/list_items.h"
#include "analyzer/kube/schema/openapi.h"
#include "analyzer/yaml/path.h"

namespace risk::crd_schema {
namespace {

/// As ratcheting compares: the order of a list with keys does not count.
bool is_unchanged(const Node& value, const Node& former, const Schema& schema) {
  if (value == former) return true;
  if (value.is_scalar() || value.type() != former.type() || value.size() != former.size())
    return false;
  const std::vector<Node> others = counterparts(value, former, schema);
  for (std::size_t i = 0; i < others.size(); ++i) {
    if (!is_unchanged(value.item(i), others[i], schema.item())) return false;
  }
  return std::ranges::all_of(value.entries(), [&](const Entry& field) {
    return is_unchanged(field.value, former[field.key], schema[field.key]);
  });
}

struct RulePlace {
  Node value;
  Schema schema;
  Node former;
  std::string path;
  bool is_in_unchanged_list = false;  ///< Items without keys have no former value of their own.

  RulePlace field(std::string_view key) const {
    return {value[key], schema[key], former[key], key_path(path, key), is_in_unchanged_list};
  }
  bool is_as_before() const { return is_in_unchanged_list || is_unchanged(value, former, schema); }
  Fault fault(const RulePlace& owner, std::string problem) const {
    return {path.empty() ? "the object" : path, value.exists() ? value : owner.value,
            std::move(problem)};
  }
};

/// For `self.a.b`, the keys after `root`.
std::optional<Strings> keys_from(const cel::Expression& expression, std::string_view root) {
  if (expression.is == cel::Expression::Is::name && expression.name == root) return Strings();
  if (expression.is != cel::Expression::Is::select) return std::nullopt;
  std::optional<Strings> keys = keys_from(expression.operands[0], root);
  if (keys) keys->push_back(cel::unescape_field(expression.name));
  return keys;
}

/// For a rule such as `self.a == oldSelf.a`, the keys of the field that it holds immutable.
std::optional<Strings> immutable_keys(const CompiledRule& compiled) {
  const cel::Expression& rule = *compiled.rule.expression();
  if (rule.name != "_==_") return std::nullopt;
  for (const std::size_t side : {0, 1}) {
    std::optional<Strings> keys = keys_from(rule.operands[side], "self");
    if (keys && keys == keys_from(rule.operands[1 - side], "oldSelf")) return keys;
  }
  return std::nullopt;
}

/// The place that a fault is reported at.
RulePlace blamed(RulePlace place, const CompiledRule& compiled) {
  std::optional<Strings> keys = immutable_keys(compiled);
  if (!keys) keys = field_path_keys(compiled.entry["fieldPath"].text());
  for (const std::string& key : keys.value_or(Strings())) place = place.field(key);
  return place;
}

std::string transition_problem(const RulePlace& place, const CompiledRule& compiled,
                               const std::string& message) {
  const bool is_shown = place.value.exists() && place.former.exists() &&
                        place.value != place.former &&
                        (place.value.is_scalar() || immutable_keys(compiled));
  const std::string change = is_shown
                                 ? say("changes from {} to {}", shorten(to_text(place.former), 60),
                                       shorten(to_text(place.value), 60))
                                 : "is updated";
  if (!immutable_keys(compiled))
    return say("{}, which its CRD does not allow: {}", change, message);
  return change + ", but its CRD holds it immutable";
}

/// `self` and `oldSelf` at one place, each converted when it is first asked for.
class RuleVariables {
 public:
  RuleVariables(const RulePlace& place, const RuleSetting& setting, Sight sight)
      : place_(place), setting_(setting), sight_(sight) {}

  cel::Value evaluate(const cel::Program& program, bool is_old_optional, cel::Budget& budget) {
    const auto bindings = [&](std::string_view name) -> std::optional<cel::Value> {
      if (name == "self") return converted(self_, place_.value);
      if (name != "oldSelf") return std::nullopt;
      std::optional<cel::Value> old;
      if (place_.former.exists()) old = converted(old_self_, place_.former);
      return is_old_optional ? cel::Value::optional(old) : old;
    };
    return program.evaluate(bindings, budget);
  }

 private:
  const cel::Value& converted(std::optional<cel::Value>& kept, const Node& tree) const {
    if (kept) return *kept;
    kept = typed_value(tree, place_.schema, sight_);
    if (!place_.path.empty() || setting_.status != RuleSetting::Status::unknown) return *kept;
    cel::Value::Entries entries{
        {cel::Value::string("status"), cel::Value::unknown("the live status")}};
    for (std::size_t i = 0; i < kept->keys().size(); ++i)
      entries.emplace_back(kept->keys()[i], kept->items()[i]);
    return kept.emplace(cel::Value::map(std::move(entries), cel::Form::record));
  }

  const RulePlace& place_;
  const RuleSetting& setting_;
  Sight sight_;
  std::optional<cel::Value> self_;
  std::optional<cel::Value> old_self_;
};

class RuleWalk {
 public:
  explicit RuleWalk(const RuleSetting& setting) : setting_(setting) {}

  void visit(const RulePlace& place) {
    const Node& openapi = place.schema.openapi();
    if (!openapi.is_map() || !place.value.exists()) return;
    if (openapi[rules_key].size() > 0) check_place(place);
    if (!setting_.descends) return;
    const bool skips_status = place.path.empty() && setting_.status != RuleSetting::Status::as_sent;
    for (const Entry& field : place.value.entries()) {
      if (!skips_status || field.key != "status") visit(place.field(field.key));
    }
    if (!place.value.is_list()) return;
    const bool is_as_before = place.is_as_before();
    const std::vector<Node> former = counterparts(place.value, place.former, place.schema);
    for (std::size_t i = 0; i < former.size(); ++i) {
      const Node& item = place.value.item(i);
      visit({item, place.schema.item(), former[i], item_path(place.path, item, i), is_as_before});
    }
  }

  RuleOutcome outcome;

 private:
  void check_place(const RulePlace& place) {
    const auto rules = compile_rules(place.schema.openapi(), place.schema.is_resource(),
                                     setting_.version, Vintage::stored);
    RuleVariables variables(place, setting_, setting_.sight);
    for (const CompiledRule& compiled : rules->all) {
      if (compiled.is_transition && !compiled.is_old_optional && !place.former.exists()) continue;
      const cel::Value result =
          setting_.sight.hides(compiled.entry["rule"])
              ? cel::Value::unknown("a rule whose text is not known")
              : variables.evaluate(compiled.rule, compiled.is_old_optional, budget_);
      if (result.is(cel::Kind::unknown)) {
        if (!place.is_as_before()) outcome.unknown.emplace(result.text());
        continue;
      }
      const bool may_be_forgiven =
          setting_.ratchets && result.is_false() && !compiled.is_transition;
      if (result.is_true() || (may_be_forgiven && place.is_as_before())) continue;
      report(place, compiled, result.is_false());
    }
  }

  void report(const RulePlace& place, const CompiledRule& compiled, bool is_false) {
    RuleVariables printable(place, setting_, setting_.sight.without_secrets());
    const std::string_view source = compiled.entry["rule"].text();
    if (!is_false) {
      const cel::Value error = printable.evaluate(compiled.rule, compiled.is_old_optional, budget_);
      outcome.failed.push_back(
          place.fault(place, "breaks a rule: " + error_message(source, error)));
      return;
    }
    const std::string message = failure_message(
        compiled.entry, source,
        compiled.message ? printable.evaluate(*compiled.message, compiled.is_old_optional, budget_)
                         : cel::Value());
    const RulePlace at = blamed(place, compiled);
    if (compiled.is_transition && place.former.exists()) {
      outcome.transitions.push_back(at.fault(place, transition_problem(at, compiled, message)));
    } else {
      outcome.broken.push_back(at.fault(place, "breaks a rule: " + message));
    }
  }

  const RuleSetting& setting_;
  cel::Budget budget_;
};

}  // namespace

RuleOutcome check_rules(const Node& value, const Schema& schema, const Node& former,
                        const RuleSetting& setting) {
  RuleWalk walk(setting);
  if (!setting.version.before(first_minor_with_rules)) walk.visit({value, schema, former, ""});
  return std::move(walk.outcome);
}

}  // namespace risk::crd_schema
