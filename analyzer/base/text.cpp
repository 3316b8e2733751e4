#include "analyzer/base/text.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "analyzer/base/glob.h"

namespace risk {

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](std::string_view part) { return contains(text, part); });
}

bool has_word(std::string_view text, std::string_view word) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if ((at == 0 || !is_letter(at - 1)) && !is_letter(at + word.size())) return true;
  }
  return false;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (&part != parts.data()) result += separator;
    result += part;
  }
  return result;
}

Strings concat(std::initializer_list<Strings> parts) {
  Strings words;
  for (const Strings& part : parts) words.insert(words.end(), part.begin(), part.end());
  return words;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return value;
}

std::string list_words(const Strings& words, std::size_t most) {
  if (words.size() <= 1) return join(words, "");
  const std::size_t shown = words.size() > most ? most : words.size() - 1;
  const Strings first(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(shown));
  const std::size_t left = words.size() - shown;
  return join(first, ", ") + " and " + (left == 1 ? words.back() : say("{} more", left));
}

std::string count_of(std::size_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return say("1 {}", noun);
  return plural.empty() ? say("{} {}s", count, noun) : say("{} {}", count, plural);
}

std::string shell_quote(std::string_view word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || contains("@%+=:,./_-", std::string(1, static_cast<char>(c)));
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) {
    const auto byte = static_cast<unsigned char>(letter);
    // A control character would act on the terminal of whoever reads the command.
    if (byte < 0x20 || byte == 0x7f) {
      quoted += say("'$'\\{}{}{}''", byte / 64, byte / 8 % 8, byte % 8);
    } else {
      quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
  }
  return quoted + "'";
}

bool glob_match(std::string_view pattern, std::string_view text) {
  const auto is_wild = [](char letter) { return letter == '*' || letter == '?'; };
  const auto first = std::ranges::find_if(pattern, is_wild);
  if (first == pattern.end()) return pattern == text;
  // Most texts are told apart by what stands before and after the wildcards.
  const auto last = std::find_if(pattern.rbegin(), pattern.rend(), is_wild).base();
  if (!text.starts_with({pattern.begin(), first}) || !text.ends_with({last, pattern.end()}))
    return false;
  return pattern == "*" ||
         shell_glob_match(replace_all(replace_all(pattern, "\\", "\\\\"), "[", "\\["), text);
}

}  // namespace risk
