#include "analyzer/kube/schema/schema_faults.h"

#include <utility>

#include "analyzer/base/base64.h"
#include "analyzer/base/text.h"
#include "analyzer/kube/fields/quantity.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

using Type = Schema::Type;

bool is_int32(const Node& value) {
  return value.is_integer() && std::in_range<std::int32_t>(value.integer_or(0));
}

/// The way down to a value. It is only spelled out for a fault.
struct Breadcrumb {
  const Breadcrumb* parent;
  const Node& value;
  std::optional<std::string_view> key;
  std::size_t index = 0;
};

std::string path_of(const Breadcrumb* step) {
  if (step == nullptr) return {};
  const std::string parent = path_of(step->parent);
  return step->key ? key_path(parent, *step->key) : item_path(parent, step->value, step->index);
}

struct Checker {
  const KubeVersion& version;
  std::vector<SchemaFault> faults;

  void check(const Breadcrumb& step, const Schema& schema, const Node& known) {
    if (!step.value.exists() || step.value == known ||
        (schema.type() == Type::any && !schema.openapi().is_map()))
      return;
    if (!has_type(step.value, schema)) {
      faults.push_back({.at = step.value, .path = path_of(&step), .schema = schema});
      return;
    }
    for (std::size_t i = 0; i < step.value.items().size(); ++i) {
      const Node& item = step.value.item(i);
      // A fault is known by its path, which names the item.
      const bool is_same_place = known.item(i)["name"] == item["name"];
      check({&step, item, {}, i}, schema.item(), is_same_place ? known.item(i) : Node());
    }
    check_fields(&step, step.value, schema, known);
  }

  void check_fields(const Breadcrumb* parent, const Node& map, const Schema& schema,
                    const Node& known) {
    for (const Entry& entry : map.entries()) {
      const Breadcrumb step{parent, entry.value, entry.key};
      const std::optional<Schema> place = schema.field(entry.key);
      if (place && place->exists_in(version)) {
        check(step, *place, known[entry.key]);
      } else {
        faults.push_back({true, entry.value, path_of(&step), entry.key, schema, place});
      }
    }
  }
};

}  // namespace

bool has_type(const Node& value, const Schema& schema) {
  switch (schema.type()) {
    case Type::any:
      return true;
    case Type::boolean:
      return value.is_boolean();
    case Type::int32:
      return is_int32(value);
    case Type::int64:
      return value.is_integer();
    case Type::number:
      return value.is_number();
    case Type::string:
      return value.is_string();
    case Type::time:
      return glob_match(R"(????-??-??T*:??:??*)", value.text());
    case Type::bytes:
      return value.is_string() && decode_base64(value.reveal()).has_value();
    case Type::quantity:
      return parse_quantity(value).has_value();
    case Type::int_or_string:
      return value.is_string() || (schema.is_custom() ? value.is_integer() : is_int32(value));
    case Type::structure:
    case Type::map:
      return value.is_map();
    case Type::list:
      return value.is_list();
  }
  return true;
}

std::vector<SchemaFault> schema_faults(const Node& object, const Schema& schema,
                                       const KubeVersion& version, const Node& known) {
  Checker checker{version};
  checker.check_fields(nullptr, object, schema, known);
  return std::move(checker.faults);
}

std::vector<SchemaFault> schema_faults(const Node& object, const KubeVersion& version,
                                       const Node& known) {
  static const Node no_crd;
  const Schema schema = Schema::of(object["apiVersion"].text(), object["kind"].text());
  return schema_faults(object,
                       schema.type() == Type::structure ? schema : Schema::custom_resource(no_crd),
                       version, known["apiVersion"] == object["apiVersion"] ? known : Node());
}

}  // namespace risk
