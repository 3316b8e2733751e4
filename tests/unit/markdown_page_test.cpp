#include <doctest/doctest.h>

#include "analyzer/base/text.h"
#include "renderers/markdown/page.h"

namespace risk::renderers {
namespace {

std::vector<Section> sections() {
  Section findings{.worth = Worth::findings};
  Section changes{.worth = Worth::changes, .opening = "<details>\n", .closing = "</details>\n"};
  for (std::size_t i = 0; i < 12; ++i) {
    const std::string finding = say("finding {} with a headline of some length\n", i);
    findings.items.push_back({finding + say("fix {} in some detail\n", i), finding});
    const std::string change = say("change {}\n", i);
    changes.items.push_back({change + say("diff {} {}\n", i, std::string(i * 7, 'x')), change});
  }
  return {findings, changes};
}

TEST_CASE("a page fits every limit, and loses diffs, changes, fixes and findings in that order") {
  const std::string whole = fit_page("verdict\n", sections(), 0);
  CHECK(fit_page("verdict\n", sections(), whole.size()) == whole);
  for (std::size_t limit = 8; limit < whole.size(); ++limit) {
    CAPTURE(limit);
    const std::string page = fit_page("verdict\n", sections(), limit);
    REQUIRE(page.size() <= limit);
    REQUIRE(page.starts_with("verdict\n"));
    REQUIRE(contains(page, "<details>") == contains(page, "</details>"));
    REQUIRE((page == "verdict\n" || contains(page, "Shortened to fit")));
    REQUIRE_FALSE(contains(page, "diff 11"));
    if (contains(page, "diff ")) REQUIRE(contains(page, "change 11"));
    if (contains(page, "change ")) REQUIRE(contains(page, "fix 11"));
    if (contains(page, "fix ")) REQUIRE(contains(page, "finding 11"));
  }
}

}  // namespace
}  // namespace risk::renderers
