#include <array>
#include <random>

#include "analyzer/base/text.h"
#include "tests/support/readers_agree.h"
#include "tests/unit/trees.h"

namespace risk::simple_reader_test {

constexpr std::string_view sample = R"(# Source: a/b.yaml
plain: some text # comment
folded: one
  two

  three
"quoted key": 'it''s
  long'
escapes: "a\tb\n\
  \ c"
list:
- a: 1
  b:
  - - x
    - yes
-
  c: [1, "two", {k: v}]
  d: [two words, https://a/b,
    {k: v w, far key: x},
    last]
-
literal: |
  a
    b

kept: |+
  a

joined: >-
  a
  b

  c
empty: {}
)";

TEST_CASE("the shortcut takes the block style that charts render") {
  CHECK(compare_readers({sample}) == Agreement::same);
}

TEST_CASE("the shortcut does not take a second document marker for a key") {
  CHECK(compare_readers({"---    - {name: "}) == Agreement::declined);
}

TEST_CASE("after random typos the shortcut declines or agrees with yaml-cpp") {
  constexpr std::array<std::string_view, 20> typos{"",  " ",  "  ", "\n", "\t",  "#",   " #",
                                                   ":", ": ", "- ", "\"", "'",   "\\",  "|",
                                                   ">", ",",  "[",  "}",  "&a ", "\n\n"};
  std::mt19937 random(1);
  int agreed = 0;
  for (int round = 0; round < 4000; ++round) {
    std::string text(sample);
    for (int typo = 0; typo <= round % 3; ++typo) {
      const std::size_t at = random() % text.size();
      const std::size_t size = random() % 3;
      text.replace(at, size, typos.at(random() % typos.size()));
    }
    const Agreement agreement = compare_readers({text});
    CAPTURE(text);
    REQUIRE(agreement != Agreement::different);
    agreed += agreement == Agreement::same ? 1 : 0;
  }
  CHECK(agreed > 500);
}

}  // namespace risk::simple_reader_test
