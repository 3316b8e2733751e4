#include "analyzer/kube/crd/validate.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>

#include "analyzer/base/text.h"
#include "analyzer/base/unicode.h"
#include "analyzer/kube/crd/formats.h"
#include "analyzer/yaml/path.h"

namespace risk::crd_schema {
namespace {

std::string shown(const Node& value) {
  const std::string text = shorten(to_text(value), 60);
  return value.is_string() ? say("\"{}\"", text) : text;
}

bool has_type(const Node& value, std::string_view type) {
  if (type == "string") return value.is_string();
  if (type == "integer") return value.is_integer();
  if (type == "integer or string") return value.is_integer() || value.is_string();
  if (type == "number") return value.is_number();
  if (type == "boolean") return value.is_boolean();
  if (type == "array") return value.is_list();
  return type != "object" || value.is_map();
}

std::string type_problem(const Node& value, std::string_view type) {
  if (has_type(value, type)) return {};
  return say("is {}, but must be of type {}",
             value.is_scalar() ? shown(value) : to_text(value.type()), type);
}

std::string enum_problem(const Node& value, const Node& schema) {
  const auto choices = schema["enum"].items();
  if (choices.empty() || std::find(choices.begin(), choices.end(), value) != choices.end())
    return {};
  Strings words;
  for (const Node& choice : choices) words.push_back(to_text(choice));
  return say("is {}, but the choices are {}", shown(value), list_words(words));
}

std::string number_problem(const Node& value, const Node& schema) {
  const double number = value.number_or(0);
  const double least = schema["minimum"].number_or(-HUGE_VAL);
  const double most = schema["maximum"].number_or(HUGE_VAL);
  const bool above = is_set(schema, "exclusiveMinimum");
  const bool below = is_set(schema, "exclusiveMaximum");
  if (above ? number <= least : number < least) {
    return say("is {}, but must be {} {}", value, above ? "above" : "at least", schema["minimum"]);
  }
  if (below ? number >= most : number > most) {
    return say("is {}, but must be {} {}", value, below ? "below" : "at most", schema["maximum"]);
  }
  if (const double step = schema["multipleOf"].number_or(0); step > 0) {
    constexpr double rounding = 1e-9;
    if (std::abs(std::remainder(number / step, 1.0)) > rounding) {
      return say("is {}, but must be a multiple of {}", value, schema["multipleOf"]);
    }
  }
  return {};
}

/// `what` completes the keywords: "Length" for minLength and maxLength.
std::string size_problem(std::size_t size, const Node& schema, const std::string& what,
                         std::string_view noun) {
  const auto count = static_cast<std::int64_t>(size);
  const std::int64_t least = schema["min" + what].integer_or(0);
  const std::int64_t most = schema["max" + what].integer_or(count);
  if (count < least) return say("has {}, but needs at least {}", count_of(size, noun), least);
  if (count > most) return say("has {}, but may have at most {}", count_of(size, noun), most);
  return {};
}

std::string string_problem(const Node& value, const Node& schema) {
  const std::string_view text = value.reveal();
  const std::string_view pattern = schema["pattern"].text();
  if (!pattern.empty() && !pattern_matches(pattern, text).value_or(true)) {
    return say("is {}, but must match {}", shown(value), shorten(pattern, 60));
  }
  if (!fits_format(schema["format"].text(), text)) {
    return say("is {}, but must be in the format {}", shown(value), schema["format"]);
  }
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  const auto characters = std::count_if(text.begin(), text.end(), starts_character);
  return size_problem(static_cast<std::size_t>(characters), schema, "Length", "character");
}

std::string repeat_problem(const Node& list, const Node& schema) {
  std::unordered_set<std::uint64_t> seen;
  for (const Node& item : list.items()) {
    const Node identity = item_identity(schema, item);
    if (identity.exists() && !seen.insert(identity.hash()).second) {
      return say("has {} twice", shown(identity));
    }
  }
  return {};
}

std::string alternatives_problem(const Node& value, const Node& schema) {
  const auto fits = [&](const Node& option) { return validate(value, option).empty(); };
  const auto any = schema["anyOf"].items();
  if (!any.empty() && std::none_of(any.begin(), any.end(), fits)) {
    return "fits none of the schema's anyOf forms";
  }
  const auto one = schema["oneOf"].items();
  if (const auto count = std::count_if(one.begin(), one.end(), fits); !one.empty() && count != 1) {
    return say("fits {} of the schema's oneOf forms, but must fit exactly one", count);
  }
  return schema["not"].is_map() && fits(schema["not"]) ? "has a form that the schema rules out"
                                                       : "";
}

/// The first thing that is wrong with a value, apart from its children.
std::string own_problem(const Node& value, const Node& schema) {
  std::string problem = enum_problem(value, schema);
  if (!problem.empty() || value.is_null()) return problem;
  if (value.is_number()) problem = number_problem(value, schema);
  if (value.is_string()) problem = string_problem(value, schema);
  if (value.is_list()) problem = size_problem(value.size(), schema, "Items", "item");
  if (value.is_map()) problem = size_problem(value.size(), schema, "Properties", "field");
  return problem.empty() ? alternatives_problem(value, schema) : problem;
}

void check_required(const Node& value, const Node& schema, const std::string& path,
                    Faults& faults) {
  const auto require = [&](std::string_view key) {
    if (value[key].is_missing()) faults.push_back({key_path(path, key), value, "is required"});
  };
  for (const Node& key : schema["required"].items()) require(key.text());
  if (!is_set(schema, embedded_key)) return;
  require("apiVersion");
  require("kind");
}

void check(const Node& value, const Node& schema, const Node& former_value, const std::string& path,
           bool ratchets, Faults& faults) {
  if (!schema.is_map() || (ratchets && value == former_value)) return;
  const auto fails = [&](const std::string& problem) {
    if (!problem.empty()) faults.push_back({path.empty() ? "the object" : path, value, problem});
    return !problem.empty();
  };
  const bool allowed_null = value.is_null() && is_set(schema, "nullable");
  if (!allowed_null && fails(type_problem(value, type_name(schema)))) return;
  fails(own_problem(value, schema));
  // Every version lets a list keep repeats if it has some already.
  if (repeat_problem(former_value, schema).empty()) fails(repeat_problem(value, schema));
  if (value.is_null()) return;
  for (const Node& part : schema["allOf"].items()) check(value, part, {}, path, false, faults);

  if (value.is_map()) check_required(value, schema, path, faults);
  for (const Entry& field : value.entries()) {
    check(field.value, field_schema(schema, field.key), former_value[field.key],
          key_path(path, field.key), ratchets, faults);
  }
  const std::vector<Node> former = former_items(schema, value, former_value);
  for (std::size_t i = 0; i < former.size(); ++i) {
    check(value.item(i), schema["items"], former[i], item_path(path, value.item(i), i), ratchets,
          faults);
  }
}

/// Unlike pruning, this lets unknown fields pass at any depth below a place that preserves them,
/// and in an object that names no fields.
void check_shape(const Node& value, const Node& schema, const std::string& path, bool open,
                 Faults& faults) {
  if (!schema.is_map() || !value.exists()) return;
  const std::string_view type = type_name(schema);
  const bool both_numeric = value.is_number() && type.starts_with("integer");
  std::string problem = both_numeric ? "" : type_problem(value, type);
  if (problem.empty()) problem = repeat_problem(value, schema);
  if (!problem.empty()) {
    faults.push_back({path, value, problem});
    return;
  }
  open = open || is_set(schema, preserve_key);
  const bool is_resource = path.empty() || is_set(schema, embedded_key);
  const bool closed = !open && (is_resource || schema["properties"].size() > 0);
  for (const Entry& field : value.entries()) {
    if (is_resource && is_resource_key(field.key)) continue;
    const Node& known = field_schema(schema, field.key);
    const std::string field_path = key_path(path, field.key);
    if (closed && !known.exists())
      faults.push_back({field_path, field.value, "is not in the schema"});
    check_shape(field.value, known, field_path, open, faults);
  }
  std::size_t index = 0;
  for (const Node& item : value.items()) {
    check_shape(item, schema["items"], item_path(path, item, index++), open, faults);
  }
}

}  // namespace

Faults validate(const Node& value, const Node& schema, const Node& former, bool ratchets) {
  Faults faults;
  check(value, schema, former, "", ratchets, faults);
  return faults;
}

Faults untypable(const Node& value, const Node& schema, bool prunes) {
  Faults faults;
  check_shape(value, schema, "", !prunes, faults);
  return faults;
}

}  // namespace risk::crd_schema
