#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace risk::cel {

/// What is known of a value before it is evaluated. Cheap to copy.
class Type {
 public:
  using Fields = std::function<std::optional<Type>(std::string_view name)>;

  Type();  ///< `dyn`, which is any type.
  /// By the name that `Value::type_name` gives: `Type("list", {Type("int")})`.
  explicit Type(std::string_view name, std::vector<Type> parameters = {});
  /// Records are the same type only if they have one `identity`. Fields are looked up on demand.
  static Type record(const void* identity, Fields fields);
  /// One that the checker has yet to infer.
  static Type variable(std::size_t number);
  /// Reads "map(K, list(T))", in which `K` and `T` are variables.
  static Type parse(std::string_view text);

  std::string_view name() const;
  bool is(std::string_view other) const { return name() == other; }
  bool is_dyn() const { return is("dyn"); }
  bool is_record() const { return is("object"); }
  std::optional<std::size_t> variable_number() const;
  std::span<const Type> parameters() const;
  const Type& parameter(std::size_t index) const { return parameters()[index]; }
  std::optional<Type> field(std::string_view name) const;
  std::size_t size() const;  ///< How many types it is made of.
  bool has_variables() const;

  /// The most items or bytes that a value has, for the estimate of cost.
  std::uint64_t bound() const { return bound_; }
  Type bounded(std::uint64_t most) const;

  /// The bound is no part of the type.
  bool operator==(const Type& other) const;

 private:
  struct Shape;
  explicit Type(Shape shape);

  std::shared_ptr<const Shape> shape_;
  std::uint64_t bound_ = 0;
};

std::string to_text(const Type& type);

/// The types of a list such as "int, list(T)".
std::vector<Type> parse_types(std::string_view text);

}  // namespace risk::cel
