#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "analyzer/cel/library.h"

namespace risk::cel {

/// The macros that bind a variable.
enum class Macro : std::uint8_t {
  all,
  exists,
  exists_one,
  filter,
  map,  ///< Also `transformList`.
  transform_map,
  transform_entries,
  sort_by,
  optional_map,
  optional_flat_map,
};

struct Expression {
  enum class Is : std::uint8_t {
    literal,
    name,
    select,
    presence,  ///< `has(a.b)`.
    call,      ///< Also an operator, with a name such as `_+_`.
    conjunction,
    disjunction,
    conditional,
    list,
    map,    ///< Its operands are keys and values in turn.
    macro,  ///< Its operands are the target, perhaps a filter, and the body.
  };

  Is is = Is::literal;
  std::string name;  ///< Of a variable, field or function.
  Value value;       ///< Of a literal; for a field, its name.
  std::vector<Expression> operands;
  bool is_method = false;
  bool is_optional = false;    ///< `a.?b`.
  bool is_omissible = false;   ///< Marked with `?` in a list or map literal.
  bool is_backquoted = false;  ///< Of a field.
  Macro macro = Macro::all;
  std::vector<std::string> variables;  ///< Those that a macro binds.
  std::size_t depth = 1;
  std::span<const Overload> overloads;  ///< All of a call's name.

  // Set by the checker.
  Type type;
  std::vector<const Overload*> fitting;
};

/// What an expression may name.
struct Environment {
  const Library& library;
  std::map<std::string, Type, std::less<>> variables;  ///< A name may have dots.
  int minor = 1000;  ///< What a later version of Kubernetes adds is undeclared.
};

/// Whether a name, such as `int`, stands for a type.
bool is_type_name(std::string_view name);

/// The API server does not compile the expression.
struct Invalid : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// We cannot compile it, though the API server may. The text is a noun: "a message literal".
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace risk::cel
