#include "analyzer/describe/finding.h"

#include "analyzer/assess/assess.h"
#include "tests/unit/trees.h"

namespace risk::finding_test {

static_assert(!std::is_convertible_v<std::string, Text> &&
              !std::is_convertible_v<const char*, Text>);
static_assert(!Fact<std::string> && !Fact<std::string_view> && !Fact<const char*>);

TEST_CASE("a sentence keeps the kind of each piece, and braces in a fact stay text") {
  using enum Text::Kind;
  const Text text = tell("{} sets {}: {}", namespace_id("a"), Node::string("{}"), as_foreign("no"));
  CHECK(text.pieces() == std::vector<Text::Piece>{{name, "Namespace a"},
                                                  {wording, " sets "},
                                                  {value, "{}"},
                                                  {wording, ": "},
                                                  {foreign, "no"}});
  CHECK(listed_names(Strings{"a", "b", "c", "d"}).unredacted() == "a, b, c and d");
  CHECK(listed_names(Strings{"a", "b", "c", "d", "e"}).unredacted() == "a, b, c and 2 more");
}

TEST_CASE("only values and foreign text are masked") {
  Redactor redactor;
  redactor.learn_secret("warehouse");
  const std::string word = "warehouse";
  CHECK(shown(tell("warehouse {} {} {}", as_name(word), as_value(word), as_foreign(word)),
              redactor) == "warehouse warehouse (redacted) (redacted)");
}

TEST_CASE("a finding that is not proven is a warning at most") {
  const Rule rule{
      .id = "test/doubt", .severity = Severity::error, .check = [](const Upgrade& /*upgrade*/) {
        return Findings{{.key = "proven"},
                        {.key = "doubted", .proven = false},
                        {.key = "minor", .severity = Severity::note, .proven = false}};
      }};
  const Rule* const table[] = {&rule};
  const Inputs inputs;
  const Config config;
  const Assessment assessment(inputs, table, config);
  std::vector<Severity> severities;
  for (const Found& found : assessment.found) severities.push_back(*found.finding.severity);
  CHECK(severities == std::vector{Severity::error, Severity::warning, Severity::note});
}

}  // namespace risk::finding_test
