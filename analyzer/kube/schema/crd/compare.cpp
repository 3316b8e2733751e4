#include "analyzer/kube/schema/crd/compare.h"

#include <algorithm>

#include "analyzer/base/text.h"
#include "analyzer/base/unicode.h"
#include "analyzer/kube/expressions/message.h"
#include "analyzer/kube/schema/openapi.h"
#include "analyzer/yaml/path.h"

namespace risk::crd_schema {
namespace {

using Kind = Difference::Kind;

enum class Limit { upper, lower, opaque };
struct Keyword {
  std::string_view name;
  Limit limit;
};

constexpr Keyword limits[] = {
    {"maximum", Limit::upper},
    {"minimum", Limit::lower},
    {"maxLength", Limit::upper},
    {"minLength", Limit::lower},
    {"maxItems", Limit::upper},
    {"minItems", Limit::lower},
    {"maxProperties", Limit::upper},
    {"minProperties", Limit::lower},
    {"exclusiveMaximum", Limit::opaque},
    {"exclusiveMinimum", Limit::opaque},
    {"multipleOf", Limit::opaque},
    {"pattern", Limit::opaque},
    {"format", Limit::opaque},
    {list_type_key, Limit::opaque},
    {list_keys_key, Limit::opaque},
    {"allOf", Limit::opaque},
    {"anyOf", Limit::opaque},
    {"oneOf", Limit::opaque},
    {"not", Limit::opaque},
};

struct Pair {
  const Node& before;
  const Node& after;
  std::string path;
  std::vector<Difference>& found;
  std::string optional_parent;

  void add(Kind kind, const Node& at, std::string detail = {}) const {
    const bool was_free_form = before["properties"].size() == 0 && after["properties"].size() > 0;
    found.push_back({kind,
                     path,
                     at.exists() ? at : after,
                     after.without(rules_key),
                     std::move(detail),
                     optional_parent,
                     {},
                     was_free_form});
  }
  Pair field(std::string_view key) const {
    const bool is_optional = !path.empty() && !after["required"].has_item(key) &&
                             !field_schema(after, key)["default"].exists();
    return {field_schema(before, key), field_schema(after, key), key_path(path, key), found,
            is_optional ? key_path(path, key) : optional_parent};
  }
};

/// Missing for a keyword that is spelled out but limits nothing.
Node limit_in(const Node& schema, std::string_view keyword) {
  const Node& value = schema[keyword];
  const bool idle = !value.exists() || value == Node::boolean(false) ||
                    (keyword == list_type_key && value.text() == "atomic") ||
                    (keyword == "format" && is_one_of(value.text(), {"int32", "int64", "double"}));
  return idle ? Node() : value;
}

std::string describe_limit(std::string_view keyword, const Node& from, const Node& to) {
  if (!to.is_scalar()) return say("{} {}", keyword, from.exists() ? "changes" : "is new");
  const std::string value = shorten(to_text(to), 40);
  if (!from.exists()) return say("{} {} is new", keyword, value);
  return say("{} goes from {} to {}", keyword, shorten(to_text(from), 40), value);
}

void compare_limits(const Pair& pair) {
  for (const Keyword& keyword : limits) {
    const Node from = limit_in(pair.before, keyword.name);
    const Node to = limit_in(pair.after, keyword.name);
    if (from == to) continue;
    Kind kind = to.exists() ? Kind::constrained : Kind::loosened;
    if (from.exists() && to.exists() && keyword.limit != Limit::opaque) {
      const bool falls = to.number_or(0) < from.number_or(0);
      kind = falls == (keyword.limit == Limit::upper) ? Kind::narrowed : Kind::loosened;
    }
    pair.add(kind, to, describe_limit(keyword.name, from, to));
  }
  if (is_set(pair.before, "nullable") && !is_set(pair.after, "nullable")) {
    pair.add(Kind::constrained, pair.after, "null is no longer allowed");
  }
}

Strings items_only_in(const Node& list, const Node& other) {
  Strings only;
  for (const Node& item : list.items()) {
    if (std::ranges::count(other.items(), item) == 0) only.push_back(to_text(item));
  }
  return only;
}

void compare_choices(const Pair& pair) {
  const Node& from = pair.before["enum"];
  const Node& to = pair.after["enum"];
  if (from == to) return;
  if (from.size() == 0) return pair.add(Kind::constrained, to, "enum is new");
  if (const Strings lost = items_only_in(from, to); !lost.empty() && to.size() > 0) {
    return pair.add(Kind::narrowed, to, say("enum loses {}", list_words(lost)));
  }
  if (from.size() != to.size()) pair.add(Kind::loosened, to);
}

/// A rule is known by its text: a new message limits nothing.
std::vector<Node> rules_only_in(const Node& schema, const Node& other) {
  std::vector<Node> only;
  for (const Node& rule : schema[rules_key].items()) {
    if (!other[rules_key].item_with("rule", rule["rule"].text()).exists()) only.push_back(rule);
  }
  return only;
}

void compare_rules(const Pair& pair) {
  if (pair.before[rules_key] == pair.after[rules_key]) return;
  if (const std::vector<Node> added = rules_only_in(pair.after, pair.before); !added.empty()) {
    const std::string first = excerpt(added.front()["rule"].text());
    pair.add(Kind::constrained, added.front(),
             added.size() == 1 ? say("the rule {} is new", first)
                               : say("{} rules are new", added.size()));
    pair.found.back().schema = pair.after.with(rules_key, Node::list(added));
  } else if (!rules_only_in(pair.before, pair.after).empty()) {
    pair.add(Kind::loosened, pair.after[rules_key]);
  }
}

void compare_required(const Pair& pair) {
  const Node& from = pair.before["required"];
  const Node& to = pair.after["required"];
  for (const std::string& key : items_only_in(to, from)) {
    const bool always_there = field_schema(pair.after, key)["default"].exists() ||
                              (pair.path.empty() && is_resource_key(key));
    if (!always_there) pair.add(Kind::newly_required, to, key);
  }
  for (const Node& key : to.items()) {
    const Node& fallback = field_schema(pair.before, key.text())["default"];
    const Node& field = field_schema(pair.after, key.text());
    if (!from.has_item(key.text()) || !fallback.exists() || field["default"].exists()) continue;
    pair.add(Kind::newly_required, field, std::string(key.text()));
    pair.found.back().lost_default = fallback;
  }
  if (!items_only_in(from, to).empty()) pair.add(Kind::loosened, to);
}

/// False if nothing below can be compared.
bool compare_types(const Pair& pair) {
  const std::string_view from = type_name(pair.before);
  const std::string_view to = type_name(pair.after);
  if (from == to) return true;
  const bool wider = to.empty() || (from == "integer" && to == "number") ||
                     (to == "integer or string" && is_one_of(from, {"integer", "string"}));
  const Kind kind = wider ? Kind::loosened : from.empty() ? Kind::constrained : Kind::retyped;
  pair.add(kind, pair.after["type"],
           say("type goes from {} to {}", from.empty() ? "any" : from, to));
  return kind != Kind::retyped;
}

void compare_at(const Pair& pair);

void compare_fields(const Pair& pair) {
  const bool is_resource = pair.path.empty() || is_set(pair.after, embedded_key);
  for (const Entry& property : pair.before["properties"].entries()) {
    if (is_resource && is_resource_key(property.key)) continue;
    if (property.value == pair.after["properties"][property.key]) continue;
    const Pair field = pair.field(property.key);
    if (field.after.exists()) {
      compare_at(field);
    } else {
      field.add(is_set(pair.after, preserve_key) ? Kind::loosened : Kind::field_removed,
                field.before);
    }
  }
  for (const Entry& property : pair.after["properties"].entries()) {
    if (pair.before["properties"][property.key].exists()) continue;
    if (is_resource && is_resource_key(property.key)) continue;
    pair.field(property.key).add(Kind::field_added, property.value);
  }
}

bool keeps_any_key(const Node& schema) {
  const Node& others = schema["additionalProperties"];
  return is_set(schema, preserve_key) || others.is_map() || others.boolean_or(false);
}

void compare_at(const Pair& pair) {
  if (pair.before == pair.after || !pair.before.is_map() || !pair.after.is_map()) return;
  if (!compare_types(pair)) return;
  const bool holds_fields = is_one_of(type_name(pair.after), {"", "object", "array"});
  if (holds_fields && keeps_any_key(pair.before) != keeps_any_key(pair.after)) {
    const bool stops = keeps_any_key(pair.before) && !keeps_any_key(pair.after["items"]);
    pair.add(stops ? Kind::stops_preserving : Kind::loosened, pair.after);
  }
  compare_limits(pair);
  compare_choices(pair);
  compare_rules(pair);
  compare_required(pair);
  compare_fields(pair);
  compare_at({pair.before["items"], pair.after["items"], pair.path + "[]", pair.found,
              pair.optional_parent});
  compare_at({pair.before["additionalProperties"], pair.after["additionalProperties"],
              pair.path.empty() ? "*" : pair.path + ".*", pair.found, pair.optional_parent});
}

}  // namespace

bool Difference::in_status() const { return path_within("status", path); }

std::string Difference::subject() const {
  if (kind == Kind::newly_required) return key_path(path, detail);
  return path.empty() ? "the root" : path;
}

std::vector<Node> Difference::values_in(const Node& resource) const {
  return path.empty() ? std::vector{resource} : select(resource, path);
}

std::vector<Difference> compare(const Node& before, const Node& after) {
  std::vector<Difference> found;
  compare_at({before, after, "", found});
  if (found.empty() && before != after) found.push_back({Kind::cosmetic, "", after, after, ""});
  return found;
}

}  // namespace risk::crd_schema
