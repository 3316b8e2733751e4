#include "analyzer/kube/expressions/values.h"

#include <re2/re2.h>

#include "analyzer/base/base64.h"
#include "analyzer/base/text.h"
#include "analyzer/cel/functions/functions.h"
#include "analyzer/kube/schema/list_items.h"
#include "analyzer/kube/schema/openapi.h"
#include "analyzer/kube/schema/schema_faults.h"

namespace risk {
namespace {

using cel::Value;

/// In nanoseconds; 0 for a word that is no unit.
std::int64_t lenient_unit(const std::string& word) {
  constexpr std::int64_t second = 1'000'000'000;
  constexpr struct {
    std::string_view symbol, other_symbol, stem;
    std::int64_t nanos;
  } units[] = {{"ns", "", "nano", 1},
               {"us", "µs", "micro", 1'000},
               {"ms", "", "milli", 1'000'000},
               {"s", "", "sec", second},
               {"m", "", "min", 60 * second},
               {"h", "hr", "hour", 3'600 * second},
               {"d", "", "day", 86'400 * second},
               {"w", "wk", "week", 604'800 * second}};
  for (const auto& unit : units) {
    if (word == unit.symbol || word == unit.other_symbol || word.starts_with(unit.stem))
      return unit.nanos;
  }
  return 0;
}

/// The format `duration` also takes "3 days", and skips what it cannot read.
Value lenient_duration(std::string_view text) {
  Value result = cel::parse_duration(text);
  if (!result.is_failure()) return result;
  static const RE2 part(R"((\d+)\s*([A-Za-zµ]+))");
  re2::StringPiece rest(text.data(), text.size());
  std::int64_t total = 0;
  std::string count;
  for (std::string word; RE2::FindAndConsume(&rest, part, &count, &word);) {
    const std::int64_t unit = lenient_unit(lower(word));
    std::int64_t nanos = 0;
    if (count.size() > 18 ||
        __builtin_mul_overflow(parse_integer(count).value_or(0), unit, &nanos) ||
        __builtin_add_overflow(total, nanos, &total))
      return Value::unknown("a very long duration");
    if (unit != 0) result = Value::duration(total);
  }
  return result;
}

Value formatted_value(std::string_view text, std::string_view format) {
  if (format == "duration") return lenient_duration(text);
  if (format == "date") return cel::parse_timestamp(say("{}T00:00:00Z", text));
  if (format == "date-time") {
    const Value timestamp = cel::parse_timestamp(text);
    return timestamp.is_failure() ? Value::unknown("a time that is not in RFC 3339 form")
                                  : timestamp;
  }
  if (format != "byte") return Value::string(text);
  // The server validates one alphabet, and decodes another.
  const std::optional<std::string> bytes = decode_base64(text);
  return bytes && !contains_any(text, {"+", "/"}) ? Value::bytes(*bytes)
                                                  : Value::unknown("base64 with + or /");
}

Value list_value(const Node& list, const Schema& schema, const Sight& sight) {
  std::vector<Value> items;
  const Schema item_schema = schema.item();
  for (const Node& item : list.items()) items.push_back(typed_value(item, item_schema, sight));
  if (!is_keyed_list(schema)) return Value::list(std::move(items));
  std::vector<Value> keys;
  for (const std::string_view key : schema.apply_keys()) keys.push_back(Value::string(key));
  return Value::unordered_list(std::move(items), std::move(keys));
}

Value metadata_value(const Node& metadata, const Sight& sight) {
  Value::Entries entries;
  for (const auto& [key, field] : metadata.entries()) {
    entries.emplace_back(Value::string(key), is_one_of(key, {"name", "generateName"})
                                                 ? plain_value(field, sight)
                                                 : Value::hidden(field.hash()));
  }
  return Value::map(std::move(entries), cel::Form::record);
}

Value field_value(const Entry& field, const Schema& owner, const Sight& sight) {
  if (owner.is_resource() && field.key == "metadata") return metadata_value(field.value, sight);
  if (owner.is_resource() && crd_schema::is_resource_key(field.key))
    return plain_value(field.value, sight);
  const Schema schema = owner[field.key];
  if (crd_schema::type_name(schema.openapi()).empty()) return Value::hidden(field.value.hash());
  return typed_value(field.value, schema, sight);
}

}  // namespace

bool Sight::hides(const Node& scalar) const {
  return (scalar.is_secret() && !shows_secrets) ||
         (is_stand_in != nullptr && is_stand_in(scalar.reveal()));
}

Value plain_value(const Node& tree, const Sight& sight) {
  if (tree.is_list()) {
    std::vector<Value> items;
    for (const Node& item : tree.items()) items.push_back(plain_value(item, sight));
    return Value::list(std::move(items));
  }
  if (tree.is_map()) {
    Value::Entries entries;
    for (const auto& [key, field] : tree.entries())
      entries.emplace_back(Value::string(key), plain_value(field, sight));
    return Value::map(std::move(entries));
  }
  if (sight.hides(tree)) return Value::unknown("a value that is secret or not known");
  if (tree.is_string()) return Value::string(tree.reveal());
  if (tree.is_integer()) return Value::integer(tree.integer_or(0));
  if (tree.is_number()) return Value::real(tree.number_or(0));
  return tree.is_boolean() ? Value::boolean(tree.boolean_or(false)) : Value();
}

Value typed_value(const Node& tree, const Schema& schema, const Sight& sight) {
  if (!tree.exists() || sight.hides(tree)) return plain_value(tree, sight);
  // The server refuses such an object before any rule runs, unless the value is an old one.
  if (!has_type(tree, schema))
    return Value::error("a stored value has another type than its field");
  if (tree.is_list()) return list_value(tree, schema, sight);
  if (tree.is_string() && schema.type() == Schema::Type::string)
    return formatted_value(tree.reveal(), schema.openapi()["format"].text());
  if (schema.type() == Schema::Type::number) return Value::real(tree.number_or(0));
  if (!tree.is_map()) return plain_value(tree, sight);
  Value::Entries entries;
  for (const Entry& field : tree.entries())
    entries.emplace_back(Value::string(field.key), field_value(field, schema, sight));
  const bool is_map = schema.type() == Schema::Type::map;
  return Value::map(std::move(entries), is_map ? cel::Form::plain : cel::Form::record);
}

}  // namespace risk
