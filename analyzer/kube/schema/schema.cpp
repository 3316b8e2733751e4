#include "analyzer/kube/schema/schema.h"

#include <algorithm>
#include <span>

#include "analyzer/kube/api/apis.h"
#include "analyzer/kube/schema/openapi.h"

namespace risk {
namespace {

using Type = Schema::Type;
enum class Shape : std::uint8_t { single, list, map };

constexpr std::uint8_t pointer = 1;
constexpr std::uint8_t atomic = 2;
constexpr std::uint8_t patch_merges = 4;
constexpr std::uint8_t patch_replaces = 8;
constexpr std::uint8_t retains_keys = 16;
// The tables use only the flags above.
constexpr std::uint8_t custom = 32;
constexpr std::uint8_t resource = 64;
/// Server-side apply takes unknown fields at any depth below a place that preserves them.
constexpr std::uint8_t takes_any_field = 128;

}  // namespace

struct SchemaField {
  TableName name;
  Shape shape;
  Type type;  ///< For a list or map, of its items.
  std::uint16_t structure;
  std::uint8_t flags;
  std::uint8_t since;
  std::uint8_t until;
  std::uint8_t patch_key;  ///< Both are indexes of `list_keys`.
  std::uint8_t apply_keys;
};

namespace {

struct Structure {
  TableName name;
  char version[10];
  std::uint16_t first_field;
  std::uint16_t field_count;
};

/// The first is ObjectMeta.
constexpr Structure structures[] = {
#include "analyzer/kube/data/structures.inc"
};

/// Those of one structure are sorted by name.
constexpr SchemaField fields[] = {
#include "analyzer/kube/data/fields.inc"
};

constexpr TableName list_keys[] = {
#include "analyzer/kube/data/list_keys.inc"
};

std::span<const SchemaField> fields_of(std::uint16_t structure) {
  return std::span(fields).subspan(structures[structure].first_field,
                                   structures[structure].field_count);
}

Type type_in(const Node& openapi) {
  const std::string_view name = crd_schema::type_name(openapi);
  if (name == "string") return Type::string;
  if (name == "object") {
    return openapi["additionalProperties"].is_map() ? Type::map : Type::structure;
  }
  if (name == "array") return Type::list;
  if (name == "integer") return Type::int64;
  if (name == "boolean") return Type::boolean;
  if (name == "number") return Type::number;
  return name == "integer or string" ? Type::int_or_string : Type::any;
}

}  // namespace

Schema::Schema(const SchemaField& field)
    : field_(&field), type_(field.type), structure_(field.structure), flags_(field.flags) {
  if (field.shape != Shape::single) type_ = field.shape == Shape::list ? Type::list : Type::map;
}

Schema::Schema(const Node& openapi, std::uint8_t flags)
    : openapi_(&openapi), type_(type_in(openapi)), flags_(flags | custom) {
  if (crd_schema::is_set(openapi, crd_schema::preserve_key)) flags_ |= takes_any_field;
  if (crd_schema::is_set(openapi, crd_schema::embedded_key)) flags_ |= resource;
  const bool whole = type_ == Type::list
                         ? !is_one_of(openapi[crd_schema::list_type_key].text(), {"map", "set"})
                         : openapi[crd_schema::map_type_key].text() == "atomic";
  if (whole) flags_ |= atomic;
}

Schema Schema::of(std::string_view api_version, std::string_view kind) {
  const Api* api = find_api(api_version, kind);
  if (api == nullptr || api->structure == Api::untyped) return {};
  return {Type::structure, api->structure};
}

Schema Schema::metadata() { return {Type::structure, 0}; }

Schema Schema::from_openapi(const Node& openapi) { return {openapi, 0}; }

Schema Schema::custom_resource(const Node& openapi, bool preserves_unknown_fields) {
  Schema root(openapi, resource);
  root.type_ = Type::structure;
  if (preserves_unknown_fields || !openapi.is_map()) root.flags_ |= takes_any_field;
  return root;
}

bool Schema::is_custom() const { return (flags_ & custom) != 0; }
bool Schema::is_resource() const { return (flags_ & resource) != 0; }

const Node& Schema::openapi() const {
  static const Node nothing;
  return openapi_ != nullptr ? *openapi_ : nothing;
}

std::string_view Schema::name() const {
  return type_ == Type::structure && !is_custom() ? structures[structure_].name.view() : "";
}

std::string_view Schema::version() const {
  return type_ == Type::structure && !is_custom() ? structures[structure_].version : "";
}

std::optional<Schema> Schema::field(std::string_view key) const {
  if (openapi_ == nullptr) return built_in_field(key);
  if (is_custom()) return custom_field(key);
  std::optional<Schema> place = built_in_field(key);
  if (place) place->openapi_ = &crd_schema::field_schema(*openapi_, key);
  return place;
}

std::optional<Schema> Schema::custom_field(std::string_view key) const {
  const Node& declared = crd_schema::field_schema(*openapi_, key);
  if (is_resource() && crd_schema::is_resource_key(key)) {
    Schema place = key == "metadata" ? metadata() : Schema(Type::string, 0);
    place.openapi_ = &declared;
    return place;
  }
  // An object that names no fields takes any.
  const bool closed =
      (flags_ & takes_any_field) == 0 && (is_resource() || (*openapi_)["properties"].size() > 0);
  if (closed && !declared.exists()) return std::nullopt;
  return Schema(declared, flags_ & takes_any_field);
}

std::optional<Schema> Schema::built_in_field(std::string_view key) const {
  if (type_ == Type::map) return Schema(field_->type, structure_);
  if (type_ != Type::structure) return Schema();
  const std::span<const SchemaField> all = fields_of(structure_);
  if (key.empty() || key.size() >= sizeof(TableName)) return std::nullopt;
  auto found = std::partition_point(all.begin(), all.end(), [&](const SchemaField& field) {
    return field.name.letters[0] < key[0];
  });
  for (; found != all.end() && found->name.letters[0] == key[0]; ++found) {
    const char* const name = found->name.letters;
    if (name[key.size()] == '\0' && key.back() != '\0' && std::string_view(name, key.size()) == key)
      return Schema(*found);
  }
  return std::nullopt;
}

std::vector<std::string_view> Schema::field_names() const {
  std::vector<std::string_view> names;
  if (type_ != Type::structure || is_custom()) return names;
  for (const SchemaField& field : fields_of(structure_)) names.push_back(field.name);
  return names;
}

bool Schema::is_free_key(std::string_view key) const {
  if (!is_custom()) return type_ == Type::map;
  return (*openapi_)["properties"][key].is_missing() &&
         !(is_resource() && crd_schema::is_resource_key(key));
}

Schema Schema::item() const {
  if (is_custom()) return Schema((*openapi_)["items"], flags_ & takes_any_field);
  if (type_ != Type::list) return {};
  Schema item(field_->type, structure_);
  item.flags_ = flags_ & risk::retains_keys;
  if (openapi_ != nullptr) item.openapi_ = &(*openapi_)["items"];
  return item;
}

int Schema::since() const { return field_ != nullptr ? field_->since : 0; }
int Schema::until() const { return field_ != nullptr ? field_->until : 0; }

bool Schema::exists_in(const KubeVersion& version) const {
  return version.minor >= since() && (until() == 0 || version.minor < until());
}

bool Schema::is_pointer() const { return (flags_ & pointer) != 0; }
bool Schema::is_atomic() const { return (flags_ & atomic) != 0; }
bool Schema::patch_merges() const { return (flags_ & risk::patch_merges) != 0; }
bool Schema::patch_replaces() const { return (flags_ & risk::patch_replaces) != 0; }
bool Schema::retains_keys() const { return (flags_ & risk::retains_keys) != 0; }

std::vector<std::string_view> Schema::apply_keys() const {
  if (is_custom()) {
    std::vector<std::string_view> keys;
    for (const Node& key : (*openapi_)[crd_schema::list_keys_key].items())
      keys.push_back(key.text());
    return keys;
  }
  if (field_ == nullptr || field_->apply_keys == 0) return {};
  return split(list_keys[field_->apply_keys], ',');
}

std::string_view Schema::patch_key() const {
  return field_ != nullptr ? list_keys[field_->patch_key].view() : "";
}

}  // namespace risk
