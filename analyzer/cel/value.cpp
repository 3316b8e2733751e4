#include "analyzer/cel/value.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "analyzer/base/text.h"
#include "analyzer/cel/limits.h"
#include "analyzer/cel/names.h"

namespace risk::cel {

struct Value::Content {
  std::string text;
  std::vector<Value> items;
  std::vector<Value> keys;
  Form form = Form::plain;
  std::uint64_t weight = 1;
  std::size_t depth = 0;
  std::optional<Value> unknown;
};

namespace {

constexpr std::string_view hidden_type = "hidden";

bool is_absent_field(const Value& value) {
  return value.is(Kind::null) || (value.is(Kind::opaque) && value.text() == hidden_type);
}

const Value* entry_at(const Value& map, const Value& key) {
  const std::span<const Value> keys = map.keys();
  const auto at = std::lower_bound(keys.begin(), keys.end(), key, sorts_before);
  if (at == keys.end() || sorts_before(key, *at)) return nullptr;
  return &map.items()[static_cast<std::size_t>(at - keys.begin())];
}

long double exact_number(const Value& number) {
  if (number.is(Kind::real)) return number.as_real();
  if (number.is(Kind::integer)) return static_cast<long double>(number.as_integer());
  return static_cast<long double>(number.as_unsigned());
}

/// The API server rounds an integer that it compares with a double.
std::partial_ordering number_order(const Value& a, const Value& b) {
  if (a.is(Kind::real) || b.is(Kind::real)) return a.as_real() <=> b.as_real();
  return exact_number(a) <=> exact_number(b);
}

std::weak_ordering sequence_order(std::span<const Value> a, std::span<const Value> b) {
  return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end(), sort_order);
}

Value items_equal(std::span<const Value> a, std::span<const Value> b) {
  if (a.size() != b.size()) return Value::boolean(false);
  Junction all(false);
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (all.add(equals(a[i], b[i]))) break;
  }
  return all.result();
}

Value unordered_equal(const Value& a, const Value& b) {
  if (a.items().size() != b.items().size()) return Value::boolean(false);
  Value::Entries entries;
  for (const Value& item : a.items()) entries.emplace_back(key_of(item, a), item);
  const Value by_key = Value::map(std::move(entries));
  Junction all(false);
  for (const Value& item : b.items()) {
    const Value* same = entry_at(by_key, key_of(item, a));
    const Value absent =
        a.unknown_part().value_or(b.unknown_part().value_or(Value::boolean(false)));
    if (all.add(same != nullptr ? equals(*same, item) : absent)) break;
  }
  return all.result();
}

Value maps_equal(const Value& a, const Value& b) {
  if (a.form() == Form::open) return Value::unknown(a.text());
  if (b.form() == Form::open) return Value::unknown(b.text());
  if (a.keys().size() != b.keys().size()) return Value::boolean(false);
  Junction all(false);
  for (std::size_t i = 0; i < a.keys().size(); ++i) {
    const Value* other = entry_at(b, a.keys()[i]);
    const bool may_lack = a.form() == Form::record && is_absent_field(a.items()[i]);
    if (all.add(other != nullptr ? equals(a.items()[i], *other) : Value::boolean(may_lack))) break;
  }
  return all.result();
}

}  // namespace

Value Value::unsigned_integer(std::uint64_t value) {
  return {Kind::unsigned_integer, static_cast<std::int64_t>(value)};
}

Value Value::real(double value) { return {Kind::real, std::bit_cast<std::int64_t>(value)}; }

Value Value::timestamp(Timestamp value) {
  Value made(Kind::timestamp, value.seconds);
  made.nanos_ = value.nanos;
  made.offset_ = value.offset;
  return made;
}

Value Value::of_text(Kind kind, std::string_view text) {
  return of_content(kind, {.text = std::string(text)});
}

Value Value::of_content(Kind kind, Content content) {
  content.weight += content.text.size();
  for (const std::vector<Value>* part : {&content.keys, &content.items}) {
    for (const Value& value : *part) {
      content.weight += value.weight();
      if (!value.content_) continue;
      content.depth = std::max(content.depth, value.content_->depth + 1);
      if (!content.unknown) content.unknown = value.unknown_part();
    }
  }
  if (content.weight > limits::value_weight || content.depth > limits::value_depth)
    return too_costly();
  Value made(kind, 0);
  made.content_ = std::make_shared<const Content>(std::move(content));
  return made;
}

Value Value::list(std::vector<Value> items) {
  return of_content(Kind::list, {.items = std::move(items)});
}

Value Value::unordered_list(std::vector<Value> items, std::vector<Value> keys) {
  return of_content(Kind::list,
                    {.items = std::move(items), .keys = std::move(keys), .form = Form::unordered});
}

Value Value::map(Entries entries, Form form, std::string_view rest) {
  const auto by_key = [](const auto& a, const auto& b) { return sorts_before(a.first, b.first); };
  if (!std::is_sorted(entries.begin(), entries.end(), by_key))
    std::stable_sort(entries.begin(), entries.end(), by_key);
  Content content{.text = std::string(rest), .form = form};
  if (form == Form::open) content.unknown = unknown(rest);
  for (auto& [key, value] : entries) {
    if (!content.keys.empty() && !sorts_before(content.keys.back(), key)) continue;
    content.keys.push_back(std::move(key));
    content.items.push_back(std::move(value));
  }
  return of_content(Kind::map, std::move(content));
}

Value Value::optional(std::optional<Value> value) {
  Content content;
  if (value) content.items.push_back(std::move(*value));
  return of_content(Kind::optional, std::move(content));
}

Value Value::opaque(std::string_view type, std::vector<Value> items, std::vector<Value> notes) {
  return of_content(
      Kind::opaque,
      {.text = std::string(type), .items = std::move(items), .keys = std::move(notes)});
}

Value Value::hidden(std::uint64_t hash) { return opaque(hidden_type, {unsigned_integer(hash)}); }

std::string_view Value::type_name() const {
  constexpr std::string_view names[] = {"null_type",
                                        "bool",
                                        "int",
                                        "uint",
                                        "double",
                                        "string",
                                        "bytes",
                                        "list",
                                        "map",
                                        "google.protobuf.Timestamp",
                                        "google.protobuf.Duration",
                                        "type",
                                        "optional_type"};
  return kind_ < Kind::opaque ? names[static_cast<std::size_t>(kind_)] : text();
}

double Value::as_real() const {
  if (kind_ == Kind::real) return std::bit_cast<double>(number_);
  return kind_ == Kind::integer ? static_cast<double>(number_) : static_cast<double>(as_unsigned());
}

std::string_view Value::text() const { return content_ ? content_->text : std::string_view(); }

std::span<const Value> Value::items() const {
  return content_ ? content_->items : std::span<const Value>();
}

std::span<const Value> Value::keys() const {
  return content_ ? content_->keys : std::span<const Value>();
}

Form Value::form() const { return content_ ? content_->form : Form::plain; }
std::uint64_t Value::weight() const { return content_ ? content_->weight : 1; }

std::optional<Value> Value::unknown_part() const {
  if (kind_ == Kind::unknown) return *this;
  return content_ ? content_->unknown : std::nullopt;
}

std::optional<Value> Value::find(const Value& key) const {
  const bool is_record = form() == Form::record;
  const bool is_escaped = is_record && contains(key.text(), "__");
  const Value* found = entry_at(*this, is_escaped ? string(unescape_field(key.text())) : key);
  if (found == nullptr && form() == Form::open) return unknown(text());
  if (found == nullptr || (is_record && is_absent_field(*found))) return std::nullopt;
  return *found;
}

std::weak_ordering sort_order(const Value& a, const Value& b) {
  if (a.is_number() && b.is_number()) {
    const long double x = exact_number(a);
    const long double y = exact_number(b);
    if (x < y) return std::weak_ordering::less;
    return x > y ? std::weak_ordering::greater : std::isnan(x) <=> std::isnan(y);
  }
  if (a.kind() != b.kind()) return a.kind() <=> b.kind();
  if (a.is(Kind::string)) return a.text() <=> b.text();
  if (a.as_integer() != b.as_integer()) return a.as_integer() <=> b.as_integer();
  if (a.is(Kind::timestamp)) return a.as_timestamp().nanos <=> b.as_timestamp().nanos;
  if (a.text() != b.text()) return a.text() <=> b.text();
  const std::weak_ordering by_items = sequence_order(a.items(), b.items());
  return by_items == 0 && a.is(Kind::map) ? sequence_order(a.keys(), b.keys()) : by_items;
}

Value equals(const Value& a, const Value& b) {
  if (a.is_failure()) return a;
  if (b.is_failure()) return b;
  if (a.is_number() && b.is_number()) return Value::boolean(number_order(a, b) == 0);
  if (a.kind() != b.kind()) return Value::boolean(false);
  if (a.is(Kind::map)) return maps_equal(a, b);
  if (a.form() == Form::unordered) return unordered_equal(a, b);
  if (a.is(Kind::list) || a.is(Kind::optional)) return items_equal(a.items(), b.items());
  return Value::boolean(sort_order(a, b) == 0);
}

Value compare(const Value& a, const Value& b) {
  std::partial_ordering order = std::partial_ordering::unordered;
  if (a.is_number() && b.is_number()) {
    order = number_order(a, b);
    if (order == std::partial_ordering::unordered) return Value::error("NaN has no order");
  } else if (a.kind() == b.kind() &&
             (a.is(Kind::boolean) || a.is(Kind::string) || a.is(Kind::bytes) ||
              a.is(Kind::timestamp) || a.is(Kind::duration))) {
    order = sort_order(a, b);
  } else {
    return no_such_overload();
  }
  return Value::integer(order < 0 ? -1 : order > 0 ? 1 : 0);
}

Value key_of(const Value& item, const Value& list) {
  if (list.keys().empty() || !item.is(Kind::map)) return item;
  std::vector<Value> key;
  for (const Value& field : list.keys()) key.push_back(item.find(field).value_or(Value()));
  return Value::list(std::move(key));
}

bool Junction::add(const Value& operand) {
  if (operand.is(Kind::boolean)) {
    if (operand.is_true() != decisive_) return false;
    result_ = operand;
    return true;
  }
  // An unknown might be decisive, so it outranks an error.
  if (!result_.is_failure() || (operand.is(Kind::unknown) && result_.is(Kind::error)))
    result_ = operand.is_failure() ? operand : no_such_overload();
  return false;
}

Value no_such_overload() { return Value::error("no such overload"); }
Value too_costly() { return Value::unknown("a result past the limits of size and cost"); }

}  // namespace risk::cel
