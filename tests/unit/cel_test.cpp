#include <doctest/doctest.h>

#include "analyzer/base/text.h"
#include "analyzer/cel/cost.h"
#include "analyzer/cel/functions/functions.h"
#include "analyzer/cel/program.h"
#include "analyzer/kube/expressions/library.h"

// tests/cluster/test_cel_rules.py holds many more expressions against a real API server.
namespace risk {
namespace {

cel::Program compile_cel(std::string_view source, int minor = 1000) {
  const cel::Type words = cel::Type("list", {cel::Type("string").bounded(40)}).bounded(10);
  return {source, {kubernetes_library(), {{"self", words}, {"user", {}}, {"partly", {}}}, minor}};
}

/// The value as text, or "error", "unknown" or "invalid".
std::string outcome_of(std::string_view source) {
  const cel::Program program = compile_cel(source);
  if (!program.fault().empty()) return "invalid";
  const cel::Bindings bindings = [](std::string_view name) -> std::optional<cel::Value> {
    if (name == "user") return cel::Value::unknown("the user");
    if (name == "self") return cel::Value::list({cel::Value::string("a"), cel::Value::string("b")});
    if (name != "partly") return std::nullopt;
    return cel::Value::map({{cel::Value::string("a"), cel::Value::integer(1)}}, cel::Form::open,
                           "more");
  };
  cel::Budget budget;
  const cel::Value value = program.evaluate(bindings, budget);
  if (value.is_failure()) return value.is(cel::Kind::error) ? "error" : "unknown";
  return std::string(cel::to_string(value).text());
}

void check_outcomes(std::initializer_list<std::pair<std::string, std::string_view>> rows) {
  for (const auto& row : rows) {
    const std::string start = row.first.substr(0, 200);
    CAPTURE(start);
    CHECK(outcome_of(row.first) == std::string(row.second));
  }
}

std::string repeat_text(std::string_view text, std::size_t count) {
  return join(Strings(count, std::string(text)), "");
}

TEST_CASE("CEL computes with numbers, text, lists and time") {
  check_outcomes({{"1 + 2 * 3 - -4 % 3", "8"},
                  {"-9223372036854775808", "-9223372036854775808"},
                  {"9223372036854775807 + 1", "error"},
                  {"1u - 2u", "error"},
                  {"1.0 / 0.0", "+Inf"},
                  {"dyn(1) == 1.0 && 1u < 2 && {1: 'a'}[dyn(1u)] == 'a'", "true"},
                  {R"('\u00e4\x41' + r'\n' + """'""")", "äA\\n'"},
                  {"'größe'.substring(2).size()", "3"},
                  {"self.map(w, w != 'a', w + w)[0]", "bb"},
                  {"self.transformMap(i, w, w)[1]", "b"},
                  {"[3, 1, 3].distinct().sortBy(n, -n)[1]", "1"},
                  {"{'a': 1}.?b.orValue(2)", "2"},
                  {"timestamp('2024-02-28T23:00:00Z') + duration('1.5h')", "2024-02-29T00:30:00Z"},
                  {"quantity('1Ki').add(quantity('1k')).asInteger()", "2024"},
                  {"cidr('10.1.0.0/16').containsIP('10.2.0.1')", "false"},
                  {"url('https://a.example:8443/b').getPort()", "8443"}});
}

TEST_CASE("CEL's errors and unknowns are values that a decisive operand absorbs") {
  check_outcomes({{"1 / 0 == 1 || true", "true"},
                  {"false && 1 / 0 == 1", "false"},
                  {"1 / 0 == 1 || false", "error"},
                  {"[0, 1].exists(n, 1 / n == 1)", "true"},
                  {"[0, 1].exists_one(n, 1 / n == 1)", "error"},
                  {"user.name == 'a' || true", "true"},
                  {"user.name == 'a' && false", "false"},
                  {"user.name == 'a' && true", "unknown"},
                  {"user.name == 'a' || 1 / 0 == 1", "unknown"},
                  {"user.count + 1 / 0", "error"},
                  {"has(user.name) ? 1 : 2", "unknown"},
                  {"partly.a", "1"},
                  {"has(partly.b)", "unknown"},
                  {"'b' in partly", "unknown"},
                  {"partly.size()", "unknown"},
                  {"partly.all(key, true)", "unknown"},
                  {"timestamp(0).getHours('Europe/Paris')", "unknown"},
                  {"google.protobuf.Int64Value{value: 1} == 1", "unknown"}});
}

TEST_CASE("CEL refuses what Kubernetes does not compile") {
  for (const char* source :
       {"", "1 +", "'a", "(1", "1 == 1.0", "self.a", "self + 1", "other", "f(1)", "[1, 'a']",
        "has(self)", "self.all(1, true)", "'a'.matches('(')", "duration('1d')",
        "9223372036854775808", "'\\ud800'", "true ? 1 : 'a'"}) {
    CAPTURE(source);
    CHECK(outcome_of(source) == "invalid");
  }
  CHECK(compile_cel("isIP('a')", 29).fault() == "undeclared reference to isIP");
  CHECK(compile_cel("isIP('a')", 30).fault().empty());
  CHECK(!compile_cel("self.all(i, w, true)", 31).fault().empty());
  CHECK(compile_cel("self.all(i, w, true)", 32).fault().empty());
}

TEST_CASE("CEL past a limit is unknown") {
  const std::string ten = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]";
  check_outcomes({{repeat_text("(", 5000) + "1" + repeat_text(")", 5000), "unknown"},
                  {"1" + repeat_text(" + 1", 5000), "unknown"},
                  {"true" + repeat_text(" && true", 5000), "true"},
                  {"true" + repeat_text(" && true", 20'000), "unknown"},
                  {repeat_text(ten + ".all(n, ", 12) + "true" + repeat_text(")", 12), "unknown"},
                  {"['ab']" + repeat_text(".map(s, s + s)", 60) + ".size()", "unknown"},
                  {"[dyn(1)]" + repeat_text(".map(x, dyn([x, x]))", 60) + " == []", "unknown"},
                  {"[1]" + repeat_text(".map(x, {x: x})", 60) + ".size()", "unknown"},
                  {"lists.range(9223372036854775807).size()", "unknown"}});
}

TEST_CASE("CEL's estimated cost follows the bounds of a type") {
  const cel::Type words = cel::Type("list", {cel::Type("string").bounded(40)}).bounded(10);
  const auto cost = [&](std::string_view source) {
    return cel::estimated_cost(*compile_cel(source).expression(), words);
  };
  CHECK(cost("'a' in self") == 11);
  CHECK(cost("self.all(w, w.matches('^[a-z]+$'))") == 2 + 10 * (3 + 1 + 5 * 2));
  CHECK(cost("self.all(a, self.all(b, a == b))") == 2 + 10 * (3 + 2 + 10 * (3 + 2 + 4)));
}

}  // namespace
}  // namespace risk
