#include "analyzer/kube/schema/crd/rule_types.h"

#include <algorithm>

#include "analyzer/base/text.h"
#include "analyzer/cel/cost.h"
#include "analyzer/cel/names.h"
#include "analyzer/kube/schema/openapi.h"

namespace risk::crd_schema {
namespace {

constexpr std::uint64_t request_bytes = std::uint64_t{3} << 20;
constexpr std::uint64_t content_bytes = request_bytes - 2;  ///< Less its quotes or brackets.
constexpr int first_minor_with_keyword_fields = 31;

/// The fewest bytes of JSON that a value takes.
std::uint64_t least_bytes(const Node& openapi) {
  const std::string_view type = type_name(openapi);
  const std::string_view format = openapi["format"].text();
  if (type == "string")
    return format == "duration" ? 3 : format == "date" ? 12 : format == "date-time" ? 21 : 2;
  if (type == "boolean") return 4;
  if (type != "object" && type != "array") return 1;
  std::uint64_t bytes = 2;
  for (const auto& [key, field] : openapi["properties"].entries()) {
    if (openapi["required"].has_item(key) && !field["default"].exists() &&
        !type_name(field).empty())
      bytes += key.size() + least_bytes(field) + 4;
  }
  return bytes;
}

std::uint64_t limit_or(const Node& limit, std::uint64_t fallback, std::uint64_t factor = 1) {
  if (!limit.exists()) return fallback;
  return cel::cost_product(
      static_cast<std::uint64_t>(std::max<std::int64_t>(0, limit.integer_or(0))), factor);
}

cel::Type string_type(const Node& openapi) {
  const std::string_view format = openapi["format"].text();
  if (format == "byte")
    return cel::Type("bytes").bounded(limit_or(openapi["maxLength"], content_bytes));
  if (format == "duration") return cel::Type::parse("duration").bounded(32);
  if (format == "date") return cel::Type::parse("timestamp").bounded(12);
  if (format == "date-time") return cel::Type::parse("timestamp").bounded(32);
  std::uint64_t longest = openapi["enum"].size() > 0 ? 0 : content_bytes;
  for (const Node& choice : openapi["enum"].items())
    longest = std::max<std::uint64_t>(longest, choice.size());
  // A character takes up to four bytes.
  return cel::Type("string").bounded(limit_or(openapi["maxLength"], longest, 4));
}

/// Unless a resource's schema declares all of these, the server uses its own.
bool declares_resource_keys(const Node& openapi) {
  const Node& fields = openapi["properties"];
  const Node& metadata = fields["metadata"]["properties"];
  return fields["apiVersion"].exists() && fields["kind"].exists() && metadata["name"].exists() &&
         metadata["generateName"].exists();
}

const Node& resource_keys() {
  static const Node keys = [] {
    const auto typed = [](std::string_view type) {
      return Node().with("type", Node::string(type));
    };
    const Node text = typed("string");
    const Node names = Node::map({{"name", text}, {"generateName", text}});
    return Node::map({{"apiVersion", text},
                      {"kind", text},
                      {"metadata", typed("object").with("properties", names)}});
  }();
  return keys;
}

std::optional<cel::Type> child_type(const Node& openapi, int minor) {
  return rule_type(openapi, is_set(openapi, embedded_key), minor);
}

cel::Type record_type(const Node& openapi, bool is_resource, int minor) {
  const auto fields = [&openapi, is_resource, minor](std::string_view name) {
    const std::string key = cel::unescape_field(name);
    const bool is_given = is_resource && is_resource_key(key) && !declares_resource_keys(openapi);
    const bool is_hidden = cel::is_reserved(name) && minor < first_minor_with_keyword_fields;
    return is_hidden ? std::nullopt
                     : child_type((is_given ? resource_keys() : openapi["properties"])[key], minor);
  };
  return cel::Type::record(&openapi, fields);
}

}  // namespace

std::optional<cel::Type> rule_type(const Node& openapi, bool is_resource, int minor) {
  if (is_set(openapi, int_or_string_key))
    return cel::Type().bounded(limit_or(openapi["maxLength"], content_bytes, 4));
  const std::string_view type = openapi["type"].text();
  if (type == "string") return string_type(openapi);
  if (type == "integer") return cel::Type("int");
  if (type == "number") return cel::Type("double");
  if (type == "boolean") return cel::Type("bool");
  const Node& inner = openapi[type == "array" ? "items" : "additionalProperties"];
  if (type == "object" && !inner.is_map()) return record_type(openapi, is_resource, minor);
  const std::optional<cel::Type> element = inner.is_map() ? child_type(inner, minor) : std::nullopt;
  if (!element) return std::nullopt;
  if (type == "array") {
    return cel::Type("list", {*element})
        .bounded(limit_or(openapi["maxItems"], content_bytes / (least_bytes(inner) + 1)));
  }
  return cel::Type("map", {cel::Type("string"), *element})
      .bounded(limit_or(openapi["maxProperties"], content_bytes / (least_bytes(inner) + 6)));
}

std::uint64_t most_in_a_request(const Node& openapi) {
  return request_bytes / (least_bytes(openapi) + 1);
}

}  // namespace risk::crd_schema
