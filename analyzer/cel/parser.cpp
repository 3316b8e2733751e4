#include "analyzer/cel/parser.h"

#include <algorithm>
#include <limits>

#include "analyzer/base/text.h"
#include "analyzer/cel/lexer.h"
#include "analyzer/cel/limits.h"
#include "analyzer/cel/names.h"

namespace risk::cel {
namespace {

using Is = Expression::Is;
using Operands = std::vector<Expression>;

struct MacroForm {
  std::string_view name;
  Macro macro;
  std::size_t variables;
  bool may_filter = false;
  int since = 0;
};

constexpr MacroForm macro_forms[] = {
    {"all", Macro::all, 1},
    {"exists", Macro::exists, 1},
    {"exists_one", Macro::exists_one, 1},
    {"filter", Macro::filter, 1},
    {"map", Macro::map, 1, true},
    {"optMap", Macro::optional_map, 1, false, 28},
    {"optFlatMap", Macro::optional_flat_map, 1, false, 28},
    {"all", Macro::all, 2, false, 32},
    {"exists", Macro::exists, 2, false, 32},
    {"exists_one", Macro::exists_one, 2, false, 32},
    {"existsOne", Macro::exists_one, 2, false, 32},
    {"transformList", Macro::map, 2, true, 32},
    {"transformMap", Macro::transform_map, 2, true, 32},
    {"transformMapEntry", Macro::transform_entries, 2, true, 32},
    {"sortBy", Macro::sort_by, 1, false, 34},
};

constexpr int first_minor_with_optionals = 28;

/// From the loosest to the tightest; all are tighter than `&&`.
int precedence_of(const Token& token) {
  if (token.is == Token::Is::word) return token.text == "in" ? 1 : 0;
  if (token.is != Token::Is::symbol) return 0;
  if (is_one_of(token.text, {"==", "!=", "<", "<=", ">", ">="})) return 1;
  if (is_one_of(token.text, {"+", "-"})) return 2;
  return is_one_of(token.text, {"*", "/", "%"}) ? 3 : 0;
}

void check_depth(std::size_t depth) {
  if (depth > limits::expression_depth)
    throw Unsupported("an expression that is nested too deeply");
}

Expression branch(Is is, Operands operands, std::string_view name = {}) {
  Expression made{.is = is, .name = std::string(name), .operands = std::move(operands)};
  for (const Expression& operand : made.operands)
    made.depth = std::max(made.depth, operand.depth + 1);
  check_depth(made.depth);
  return made;
}

/// A braced list would copy them.
template <typename... Parts>
Operands operands_of(Parts... parts) {
  Operands operands;
  operands.reserve(sizeof...(parts));
  (operands.push_back(std::move(parts)), ...);
  return operands;
}

/// "a.b.c"; empty if it is more than names and dots.
std::string dotted_name(const Expression& expression) {
  if (expression.is == Is::name) return expression.name;
  if (expression.is != Is::select || expression.is_optional) return {};
  const std::string start = dotted_name(expression.operands[0]);
  return start.empty() ? start : start + "." + expression.name;
}

class Parser {
 public:
  Parser(std::string_view source, const Environment& environment)
      : tokens_(tokenize(source)), environment_(environment) {}

  Expression whole() {
    Expression result = expression();
    if (peek().is != Token::Is::end) fail();
    return result;
  }

 private:
  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  bool sees(std::string_view symbol) const {
    return peek().is == Token::Is::symbol && peek().text == symbol;
  }
  bool take(std::string_view symbol) {
    const bool found = sees(symbol);
    if (found) ++at_;
    return found;
  }
  void expect(std::string_view symbol) {
    if (!take(symbol)) fail();
  }
  bool take_optional_mark() {
    return environment_.minor >= first_minor_with_optionals && take("?");
  }
  [[noreturn]] void fail() const {
    if (peek().is == Token::Is::end) throw Invalid("syntax error: it ends too soon");
    throw Invalid(say("syntax error at {}", peek().text));
  }

  Expression call(std::string_view name, Operands arguments, bool is_method = false) const {
    Expression made = branch(Is::call, std::move(arguments), name);
    made.is_method = is_method;
    made.overloads = environment_.library.overloads(name);
    return made;
  }

  Expression expression() {
    check_depth(++nesting_);
    Expression result = junction(Is::disjunction);
    if (take("?")) {
      Expression chosen = junction(Is::disjunction);
      expect(":");
      result =
          branch(Is::conditional, operands_of(std::move(result), std::move(chosen), expression()));
    }
    --nesting_;
    return result;
  }

  Expression junction(Is is) {
    const auto operand = [&] {
      return is == Is::disjunction ? junction(Is::conjunction) : binary(1);
    };
    const std::string_view symbol = is == Is::disjunction ? "||" : "&&";
    Expression first = operand();
    if (!sees(symbol)) return first;
    Operands operands = operands_of(std::move(first));
    while (take(symbol)) operands.push_back(operand());
    return branch(is, std::move(operands), symbol);
  }

  Expression binary(int loosest) {
    Expression left = unary();
    for (int level = precedence_of(peek()); level >= loosest; level = precedence_of(peek())) {
      const std::string name = "_" + std::string(tokens_[at_++].text) + "_";
      left = call(name, operands_of(std::move(left), binary(level + 1)));
    }
    return left;
  }

  bool sees_negative_number() const {
    return sees("-") && (peek(1).is == Token::Is::integer || peek(1).value.is(Kind::real));
  }

  Expression unary() {
    const std::string_view symbol = sees("!") ? "!" : "-";
    bool applies = false;
    if (!sees_negative_number()) {
      while (take(symbol)) applies = !applies;
    }
    Expression operand = member();
    return applies ? call(std::string(symbol) + "_", operands_of(std::move(operand))) : operand;
  }

  Expression member() {
    Expression result = primary();
    for (;;) {
      if (take(".")) {
        result = field_or_method(std::move(result));
      } else if (take("[")) {
        const std::string_view name = take_optional_mark() ? "_[?_]" : "_[_]";
        result = call(name, operands_of(std::move(result), expression()));
        expect("]");
      } else if (sees("{") && dotted_name(result).starts_with("google.")) {
        throw Unsupported("a protocol buffer message");
      } else {
        return result;
      }
    }
  }

  std::string_view word() {
    if (peek().is != Token::Is::word || is_one_of(peek().text, {"true", "false", "null", "in"}))
      fail();
    return tokens_[at_++].text;
  }

  Expression field_or_method(Expression target) {
    const bool is_optional = take_optional_mark();
    const bool is_backquoted = peek().is == Token::Is::backquoted;
    std::string_view name = is_backquoted ? tokens_[at_++].text : word();
    if (is_backquoted) name = name.substr(1, name.size() - 2);
    const std::string dotted = dotted_name(target) + "." + std::string(name);
    if (!is_optional && !is_backquoted && take("(")) {
      Operands operands = arguments();
      if (!environment_.library.overloads(dotted).empty()) return call(dotted, std::move(operands));
      operands.insert(operands.begin(), std::move(target));
      return method(name, std::move(operands));
    }
    if (!is_optional && (environment_.variables.contains(dotted) || is_type_name(dotted)))
      return branch(Is::name, {}, dotted);
    Expression field = branch(Is::select, operands_of(std::move(target)), name);
    field.value = Value::string(name);
    field.is_optional = is_optional;
    field.is_backquoted = is_backquoted;
    return field;
  }

  Expression method(std::string_view name, Operands operands) const {
    const auto* form = std::ranges::find_if(macro_forms, [&](const MacroForm& one) {
      return one.name == name && one.since <= environment_.minor &&
             (operands.size() == one.variables + 2 ||
              (one.may_filter && operands.size() == one.variables + 3));
    });
    if (form == std::end(macro_forms)) return call(name, std::move(operands), true);
    Strings variables;
    while (variables.size() < form->variables) {
      if (operands[1].is != Is::name || std::ranges::count(variables, operands[1].name) > 0)
        throw Invalid(say("{} needs a name of its own for each variable", name));
      variables.push_back(operands[1].name);
      operands.erase(operands.begin() + 1);
    }
    Expression made = branch(Is::macro, std::move(operands), name);
    made.macro = form->macro;
    made.variables = std::move(variables);
    return made;
  }

  Operands arguments() {
    Operands all;
    if (take(")")) return all;
    do {
      all.push_back(expression());
    } while (take(","));
    expect(")");
    return all;
  }

  Expression primary() {
    if (take("(")) {
      Expression inner = expression();
      expect(")");
      return inner;
    }
    if (take("[")) return collection(Is::list, "]");
    if (take("{")) return collection(Is::map, "}");
    const bool is_negative = sees_negative_number() && take("-");
    if (peek().is == Token::Is::integer || peek().is == Token::Is::literal)
      return {.value = literal(tokens_[at_++], is_negative)};
    if (peek().is == Token::Is::word && is_one_of(peek().text, {"true", "false", "null"})) {
      const std::string_view text = tokens_[at_++].text;
      return {.value = text == "null" ? Value() : Value::boolean(text == "true")};
    }
    take(".");
    if (is_reserved(peek().text)) fail();
    const std::string_view name = word();
    if (!take("(")) return branch(Is::name, {}, name);
    Operands operands = arguments();
    return name == "has" && operands.size() == 1 ? presence(std::move(operands[0]))
                                                 : call(name, std::move(operands));
  }

  static Value literal(const Token& token, bool is_negative) {
    if (token.is == Token::Is::literal)
      return is_negative ? Value::real(-token.value.as_real()) : token.value;
    const std::uint64_t size = token.value.as_unsigned();
    if (size > std::uint64_t{std::numeric_limits<std::int64_t>::max()} + (is_negative ? 1 : 0))
      throw Invalid("syntax error: an integer is out of range");
    return Value::integer(static_cast<std::int64_t>(is_negative ? 0 - size : size));
  }

  static Expression presence(Expression field) {
    // A variable with a dotted name is always there.
    if (field.is == Is::name && contains(field.name, ".")) return {.value = Value::boolean(true)};
    if (field.is != Is::select || field.is_optional) throw Invalid("has() needs a field");
    field.is = Is::presence;
    return field;
  }

  Expression collection(Is is, std::string_view closing) {
    Operands operands;
    if (take(",") && !sees(closing)) fail();
    while (!take(closing)) {
      const bool is_omissible = take_optional_mark();
      if (is == Is::map) {
        operands.push_back(expression());
        expect(":");
      }
      operands.push_back(expression());
      operands.back().is_omissible = is_omissible;
      if (!sees(closing)) expect(",");
    }
    return branch(is, std::move(operands));
  }

  std::vector<Token> tokens_;
  const Environment& environment_;
  std::size_t at_ = 0;
  std::size_t nesting_ = 0;
};

}  // namespace

bool is_type_name(std::string_view name) {
  return is_one_of(name, {"bool", "bytes", "double", "int", "list", "map", "null_type", "string",
                          "type", "uint", "optional_type", "google.protobuf.Duration",
                          "google.protobuf.Timestamp", "net.IP", "net.CIDR"});
}

Expression parse(std::string_view source, const Environment& environment) {
  if (source.size() > limits::expression_bytes) throw Unsupported("an expression that is too long");
  return Parser(source, environment).whole();
}

}  // namespace risk::cel
