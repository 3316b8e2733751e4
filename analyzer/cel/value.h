#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace risk::cel {

enum class Kind : std::uint8_t {
  null,
  boolean,
  integer,
  unsigned_integer,
  real,
  string,
  bytes,
  list,
  map,
  timestamp,
  duration,
  type,
  optional,
  opaque,   ///< Of a library, such as an IP address.
  error,    ///< The API server's evaluation fails here too.
  unknown,  ///< We cannot tell what the API server gets: any value, or an error.
};

/// How a list or map departs from those of the language.
enum class Form : std::uint8_t {
  plain,
  unordered,  ///< A set or keyed list of a CRD: `==` ignores order, and `+` merges.
  record,     ///< An object of a CRD: names are escaped, and a null field is absent.
  open,       ///< A map that may have more keys than we know of.
};

struct Timestamp {
  std::int64_t seconds = 0;  ///< Since 1970.
  std::int32_t nanos = 0;
  std::int32_t offset = 0;  ///< Of the zone that it was written in, in seconds.
};

/// An immutable value. Copies share their content.
class Value {
 public:
  using Entries = std::vector<std::pair<Value, Value>>;

  Value() = default;
  static Value boolean(bool value) { return {Kind::boolean, value ? 1 : 0}; }
  static Value integer(std::int64_t value) { return {Kind::integer, value}; }
  static Value unsigned_integer(std::uint64_t value);
  static Value real(double value);
  static Value duration(std::int64_t nanos) { return {Kind::duration, nanos}; }
  static Value timestamp(Timestamp value);
  static Value string(std::string_view text) { return of_text(Kind::string, text); }
  static Value bytes(std::string_view text) { return of_text(Kind::bytes, text); }
  static Value type(std::string_view name) { return of_text(Kind::type, name); }
  static Value error(std::string_view message) { return of_text(Kind::error, message); }
  /// `what` names the cause, as a noun: "the requesting user".
  static Value unknown(std::string_view what) { return of_text(Kind::unknown, what); }
  static Value list(std::vector<Value> items);
  /// `keys` names the fields that identify an item; a set has none.
  static Value unordered_list(std::vector<Value> items, std::vector<Value> keys);
  /// Of entries with one key the first wins. An open map's `rest` says what its other keys are.
  static Value map(Entries entries, Form form = Form::plain, std::string_view rest = {});
  static Value optional(std::optional<Value> value);
  /// Two are equal if their `items` are. The `notes` are for its library alone.
  static Value opaque(std::string_view type, std::vector<Value> items,
                      std::vector<Value> notes = {});
  /// A field of a record that takes part in `==`, but that no expression can name.
  static Value hidden(std::uint64_t hash);

  Kind kind() const { return kind_; }
  bool is(Kind kind) const { return kind_ == kind; }
  bool is_true() const { return kind_ == Kind::boolean && number_ != 0; }
  bool is_false() const { return kind_ == Kind::boolean && number_ == 0; }
  bool is_number() const { return kind_ >= Kind::integer && kind_ <= Kind::real; }
  bool is_failure() const { return kind_ >= Kind::error; }  ///< An error or unknown.
  std::string_view type_name() const;

  std::int64_t as_integer() const { return number_; }  ///< Also the nanoseconds of a duration.
  std::uint64_t as_unsigned() const { return static_cast<std::uint64_t>(number_); }
  double as_real() const;  ///< Of any number.
  Timestamp as_timestamp() const { return {number_, nanos_, offset_}; }
  std::string_view text() const;

  /// Of a list or an opaque value; the values of a map; none or one for an optional.
  std::span<const Value> items() const;
  /// Those of a map, sorted; the key fields of an unordered list; the notes of an opaque value.
  std::span<const Value> keys() const;
  Form form() const;
  /// The value under a key of a map.
  std::optional<Value> find(const Value& key) const;

  /// Bytes and values at any depth, with shared ones counted each time.
  std::uint64_t weight() const;
  /// An unknown from any depth of it, if there is one.
  std::optional<Value> unknown_part() const;

 private:
  struct Content;
  Value(Kind kind, std::int64_t number) : kind_(kind), number_(number) {}
  static Value of_text(Kind kind, std::string_view text);
  static Value of_content(Kind kind, Content content);

  Kind kind_ = Kind::null;
  std::int32_t nanos_ = 0;
  std::int32_t offset_ = 0;
  std::int64_t number_ = 0;
  std::shared_ptr<const Content> content_;
};

/// A total order, in which numbers of all types are ranked by value.
std::weak_ordering sort_order(const Value& a, const Value& b);
inline bool sorts_before(const Value& a, const Value& b) { return sort_order(a, b) < 0; }

/// A boolean, unless an error or unknown within them decides it.
Value equals(const Value& a, const Value& b);
/// -1, 0 or 1; an error for values that have no order.
Value compare(const Value& a, const Value& b);
/// What identifies an item in an unordered list.
Value key_of(const Value& item, const Value& list);

/// Folds the operands of `&&` or `||`. One that is `decisive` wins over any error or unknown.
class Junction {
 public:
  explicit Junction(bool decisive) : decisive_(decisive), result_(Value::boolean(!decisive)) {}
  /// True once the result is certain.
  bool add(const Value& operand);
  const Value& result() const { return result_; }

 private:
  bool decisive_;
  Value result_;
};

Value no_such_overload();
/// What stands for a result that is past one of our limits.
Value too_costly();

}  // namespace risk::cel
