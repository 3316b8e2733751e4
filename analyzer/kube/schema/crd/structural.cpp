#include "analyzer/kube/schema/crd/structural.h"

#include "analyzer/base/text.h"
#include "analyzer/kube/schema/crd/decode.h"
#include "analyzer/kube/schema/crd/formats.h"
#include "analyzer/kube/schema/crd/validate.h"
#include "analyzer/kube/schema/openapi.h"
#include "analyzer/yaml/path.h"

namespace risk::crd_schema {
namespace {

constexpr std::string_view unsupported_keywords[] = {
    "$ref", "id", "definitions", "dependencies", "patternProperties", "additionalItems"};

/// These say what a value is, so allOf, anyOf, oneOf and not may not hold them.
constexpr std::string_view structure_keywords[] = {
    "type",        "default",    "description",
    "title",       "nullable",   "additionalProperties",
    preserve_key,  embedded_key, int_or_string_key,
    list_type_key, map_type_key, rules_key};

/// A schema at some depth, and where its faults go.
struct SchemaPlace {
  const Node& schema;
  const Node& accepted;
  std::string path;
  Faults& faults;

  SchemaPlace child(std::string_view key) const {
    return {schema[key], accepted[key], key_path(path, key), faults};
  }
  void refuse(bool condition, std::string_view key, std::string_view problem) const {
    if (!condition) return;
    faults.push_back({key_path(path, key), schema[key].is_missing() ? schema : schema[key],
                      std::string(problem)});
  }
};

/// The server reads false, "" and an empty collection as absent in most keywords.
bool is_given(const Node& value) {
  return value.is_boolean() ? value.boolean_or(false) : value.is_number() || value.size() > 0;
}

void check_keywords(const SchemaPlace& place) {
  const Node& schema = place.schema;
  for (const std::string_view keyword : unsupported_keywords) {
    place.refuse(is_given(schema[keyword]), keyword, "is not supported");
  }
  place.refuse(is_set(schema, "uniqueItems"), "uniqueItems", "cannot be true");
  place.refuse(schema["items"].is_list(), "items", "must be one schema, not a list");
  place.refuse(schema[preserve_key] == Node::boolean(false), preserve_key,
               "must be true or absent");
  const Node& others = schema["additionalProperties"];
  place.refuse(others.exists() && !others.boolean_or(false) && schema["properties"].size() > 0,
               "additionalProperties", "cannot stand beside properties");
  place.refuse(schema["pattern"].is_string() && !pattern_matches(schema["pattern"].text(), ""),
               "pattern", "is not a valid RE2 expression");
  for (const Node& rule : schema[rules_key].items()) {
    place.refuse(trim(rule["rule"].text()).empty(), rules_key, "has an empty rule");
  }
}

void check_type(const SchemaPlace& place) {
  const Node& schema = place.schema;
  const std::string_view type = schema["type"].text();
  const bool preserves = is_set(schema, preserve_key);
  place.refuse(type_name(schema).empty() && !preserves, "type", "is required");
  place.refuse(!is_one_of(type, {"", "string", "integer", "number", "boolean", "array", "object"}),
               "type", "is not a type that CRDs have");
  place.refuse(type == "array" && !schema["items"].exists(), "items", "is required in an array");
  place.refuse(is_set(schema, int_or_string_key) && preserves, preserve_key,
               "cannot be set on an integer or string");
  if (is_set(schema, embedded_key)) {
    place.refuse(type != "object", "type", "must be object in an embedded resource");
    place.refuse(!preserves && schema["properties"].size() == 0, "properties",
                 "is required in an embedded resource that does not preserve unknown fields");
  }
  const Node& map_type = schema[map_type_key];
  place.refuse(map_type.exists() &&
                   (type != "object" || !is_one_of(map_type.text(), {"atomic", "granular"})),
               map_type_key, "must be atomic or granular, and on an object");
}

void check_list_keys(const SchemaPlace& place) {
  const Node& items = place.schema["items"];
  place.refuse(place.schema[list_keys_key].size() == 0, list_keys_key, "is required in a map list");
  for (const Node& key : place.schema[list_keys_key].items()) {
    const Node& field = items["properties"][key.text()];
    const bool scalar = field.exists() && !is_one_of(field["type"].text(), {"array", "object"});
    const bool always_there = !is_set(field, "nullable") &&
                              (items["required"].has_item(key.text()) || field["default"].exists());
    place.refuse(
        !scalar || !always_there, list_keys_key,
        say("names {}, which must be a scalar field that is required or has a default", key));
  }
}

void check_list_type(const SchemaPlace& place) {
  const Node& schema = place.schema;
  const std::string_view type = schema[list_type_key].text();
  place.refuse(type != "map" && schema[list_keys_key].size() > 0, list_type_key,
               "must be map in a list with keys");
  if (type.empty()) return;
  place.refuse(schema["type"].text() != "array" || !is_one_of(type, {"atomic", "set", "map"}),
               list_type_key, "must be atomic, set or map, and on an array");
  const Node& items = schema["items"];
  place.refuse(
      type == "set" && items["type"].text() == "object" && items[map_type_key].text() != "atomic",
      list_type_key, "cannot be set unless the items are scalars or atomic");
  if (type == "map") check_list_keys(place);
}

void check_default(const SchemaPlace& place) {
  const Node& value = place.schema["default"];
  if (!value.exists()) return;
  const Schema schema = Schema::from_openapi(place.schema);
  Faults faults = prune(value, schema).dropped;
  if (faults.empty()) faults = validate(value, schema);
  if (faults.empty()) return;
  place.refuse(true, "default", say("does not fit its own schema: {}", describe(faults)));
}

bool spells_out_int_or_string(const Node& options) {
  const auto only = [](std::string_view type) { return Node().with("type", Node::string(type)); };
  return options == Node::list({only("integer"), only("string")});
}

void check_conditions(const SchemaPlace& place);

void check_condition(const SchemaPlace& place) {
  for (const std::string_view keyword : structure_keywords) {
    place.refuse(is_given(place.schema[keyword]), keyword,
                 "cannot be inside allOf, anyOf, oneOf or not");
  }
  check_conditions(place);
  if (place.schema["items"].is_map()) check_condition(place.child("items"));
  const SchemaPlace properties = place.child("properties");
  for (const Entry& field : properties.schema.entries())
    check_condition(properties.child(field.key));
}

void check_conditions(const SchemaPlace& place) {
  if (place.schema["not"].is_map()) check_condition(place.child("not"));
  for (const std::string_view keyword : {"allOf", "anyOf", "oneOf"}) {
    const Node& options = place.schema[keyword];
    if (options.size() == 0 || (keyword == "anyOf" && spells_out_int_or_string(options))) continue;
    std::size_t index = 0;
    for (const Node& option : options.items()) {
      const std::string path = index_path(key_path(place.path, keyword), index++);
      check_condition({option, place.accepted, path, place.faults});
    }
  }
}

void check(const SchemaPlace& place) {
  if (!place.schema.is_map() || place.schema == place.accepted) return;
  const std::size_t earlier = place.faults.size();
  check_keywords(place);
  check_type(place);
  check_list_type(place);
  check_conditions(place);
  if (place.faults.size() == earlier) check_default(place);

  const SchemaPlace properties = place.child("properties");
  for (const Entry& field : properties.schema.entries()) check(properties.child(field.key));
  if (place.schema["additionalProperties"].is_map()) check(place.child("additionalProperties"));
  if (place.schema["items"].is_map()) check(place.child("items"));
}

void check_root(const SchemaPlace& place) {
  const Node& schema = place.schema;
  place.refuse(!is_one_of(schema["type"].text(), {"", "object"}), "type", "must be object");
  place.refuse(is_set(schema, "nullable"), "nullable", "cannot be true at the root");
  place.refuse(schema["additionalProperties"].exists(), "additionalProperties",
               "cannot be at the root");
  const SchemaPlace properties = place.child("properties");
  for (const std::string_view key : {"apiVersion", "kind"}) {
    const SchemaPlace field = properties.child(key);
    field.refuse(field.schema.exists() && field.schema["type"].text() != "string", "type",
                 "must be string");
  }
  const Node& metadata = properties.schema["metadata"];
  bool says_more = metadata["properties"].without("name").without("generateName").size() > 0;
  for (const Entry& entry : metadata.entries()) {
    says_more |= !is_one_of(entry.key, {"type", "properties", "default"}) && is_given(entry.value);
  }
  properties.refuse(says_more, "metadata", "may restrict only name and generateName");
}

}  // namespace

Faults schema_faults(const Node& schema, const Node& accepted, const std::string& path) {
  Faults faults;
  if (schema == accepted) return faults;
  const SchemaPlace root{schema, accepted, path, faults};
  check_root(root);
  check(root);
  return faults;
}

}  // namespace risk::crd_schema
