#include "analyzer/redact/randomness.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "analyzer/base/text.h"
#include "analyzer/redact/patterns.h"

namespace risk {
namespace {

enum class Glyph { lower, upper, digit, other };

Glyph glyph_of(char c) {
  if (c >= 'a' && c <= 'z') return Glyph::lower;
  if (c >= 'A' && c <= 'Z') return Glyph::upper;
  return c >= '0' && c <= '9' ? Glyph::digit : Glyph::other;
}

bool has_glyph(std::string_view text, Glyph glyph) {
  return std::ranges::any_of(text, [&](char c) { return glyph_of(c) == glyph; });
}

class Separators {
 public:
  constexpr explicit Separators(std::string_view letters) {
    for (const char letter : letters) is_one_[static_cast<unsigned char>(letter)] = true;
  }

  /// Goes through the parts between them until one passes the test.
  bool any_part(std::string_view text, const auto& test) const {
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
      for (end = start; end < text.size() && !is_one_[static_cast<unsigned char>(text[end])];)
        ++end;
      if (end > start && test(text.substr(start, end - start))) return true;
    }
    return false;
  }

 private:
  std::array<bool, 256> is_one_{};
};

constexpr Separators between_words(" \t\n/:,;=\"'()[]{}<>");
constexpr Separators within_names("-_.");
constexpr Separators within_tokens("-_/+=");

bool is_pronounceable(std::string_view letters) {
  constexpr std::size_t most_consonants = 5;
  std::size_t vowels = 0;
  std::size_t run = 0;
  for (const char c : letters) {
    const bool is_vowel = contains("aeiouyAEIOUY", {&c, 1});
    vowels += is_vowel ? 1 : 0;
    run = is_vowel ? 0 : run + 1;
    if (run > most_consonants) return false;
  }
  const auto rare = static_cast<std::size_t>(std::ranges::count_if(letters, [](char c) {
    return contains("jqzJQZ", {&c, 1});
  }));
  return letters.size() >= 3 && vowels * 6 >= letters.size() && rare * 6 <= letters.size();
}

/// How a text divides into words, as `max`, `RAM` and `Percentage` in `maxRAMPercentage`.
struct Texture {
  std::size_t letters = 0;
  std::size_t in_words = 0;
  std::size_t breaks = 0;  ///< Where one run ends and the next starts with no separator.

  void add(std::string_view part) {
    for (std::size_t start = 0, end = 0; start < part.size(); start = end) {
      const auto is_at = [&](std::size_t at, Glyph glyph) {
        return at < part.size() && glyph_of(part[at]) == glyph;
      };
      const bool is_capitalised = is_at(start, Glyph::upper) && is_at(start + 1, Glyph::lower);
      const Glyph glyph = is_capitalised ? Glyph::lower : glyph_of(part[start]);
      end = start + 1;
      while (is_at(end, glyph) && !(glyph == Glyph::upper && is_at(end + 1, Glyph::lower))) ++end;
      breaks += start > 0 ? 1 : 0;
      if (glyph != Glyph::lower && glyph != Glyph::upper) continue;
      letters += end - start;
      if (is_pronounceable(part.substr(start, end - start))) in_words += end - start;
    }
  }
};

/// Generated text changes between cases and digits every other character, and seldom spells a word.
bool is_generated(std::string_view part) {
  Texture texture;
  texture.add(part);
  const std::size_t breaks_percent = texture.breaks * 100 / part.size();
  const std::size_t words_percent = breaks_percent >= 40 ? 85 : breaks_percent >= 25 ? 70 : 40;
  return texture.in_words * 100 < texture.letters * words_percent;
}

bool is_digest(std::string_view word) {
  if (word.find_first_not_of("0123456789abcdefABCDEF-xX") != std::string_view::npos) return false;
  static const RE2 pattern{std::string(value_patterns::digest)};
  return RE2::FullMatch(word, pattern);
}

}  // namespace

bool looks_random(std::string_view word) {
  constexpr std::size_t shortest_mixed = 16;
  constexpr std::size_t shortest_otherwise = 24;
  if (word.size() < shortest_mixed) return false;
  // Short parts are abbreviations and the suffixes of generated names.
  constexpr std::size_t abbreviation = 5;
  std::string joined;
  std::size_t longest = 0;
  within_tokens.any_part(word, [&](std::string_view part) {
    const bool is_hex = part.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
    if (part.size() <= abbreviation || (is_hex && is_digest(part))) return false;
    joined += part;
    longest = std::max(longest, part.size());
    return false;
  });
  const bool is_mixed = has_glyph(joined, Glyph::lower) && has_glyph(joined, Glyph::upper);
  const bool has_digit = has_glyph(joined, Glyph::digit);
  const bool is_long =
      is_mixed && has_digit ? joined.size() >= shortest_mixed : longest >= shortest_otherwise;
  if (!is_long || !(is_mixed || has_digit) || !is_generated(joined)) return false;
  static const RE2 public_key{std::string(value_patterns::public_key)};
  return !RE2::FullMatch(word, public_key);
}

bool is_plain_word(std::string_view value) {
  constexpr std::size_t longest = 12;
  return value.size() <= longest && !has_glyph(value, Glyph::digit) &&
         !has_glyph(value, Glyph::other);
}

bool is_opaque(std::string_view value) {
  constexpr std::size_t shortest_part = 8;
  constexpr std::size_t shortest_digest = 16;
  const auto is_opaque_part = [&](std::string_view part) {
    if (part.size() < shortest_part) return false;
    if (part.size() >= shortest_digest && is_digest(part)) return true;
    if (!has_glyph(part, Glyph::digit)) return part.size() >= 12 && is_generated(part);
    return (has_glyph(part, Glyph::lower) && has_glyph(part, Glyph::upper)) || is_generated(part);
  };
  return between_words.any_part(value, [&](std::string_view word) {
    return (word.size() >= shortest_digest && is_digest(word)) || looks_random(word) ||
           within_names.any_part(word, is_opaque_part);
  });
}

}  // namespace risk
