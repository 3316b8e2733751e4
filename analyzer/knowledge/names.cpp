#include "analyzer/knowledge/names.h"

#include <re2/re2.h>

#include <cctype>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "analyzer/base/error.h"
#include "analyzer/knowledge/condition.h"
#include "analyzer/yaml/documents.h"

namespace risk {
namespace {

/// "storage.bucket.name" for STORAGE_BUCKET_NAME, --storage-bucket-name and storage.bucketName.
std::string dotted_words(std::string_view name) {
  std::string words;
  unsigned char last = 0;
  for (const unsigned char letter : name) {
    const bool is_gap = std::isalnum(letter) == 0;
    const bool is_hump =
        std::isupper(letter) != 0 && (std::islower(last) != 0 || std::isdigit(last) != 0);
    if ((is_gap || is_hump) && !words.ends_with('.')) words += '.';
    if (!is_gap) words += static_cast<char>(std::tolower(letter));
    last = letter;
  }
  if (words.ends_with('.')) words.pop_back();
  return words;
}

Strings one_or_many(const Node& node) {
  if (node.is_list()) return texts_of(node);
  return node.exists() ? Strings{std::string(node.text())} : Strings();
}

std::string word_pattern(const Node& patterns) {
  return replace_all(join(one_or_many(patterns), "|"), ".", R"(\.)");
}

struct NamingHabit {
  Node entry;
  std::once_flag compiled;
  Strings names;
  std::optional<RE2> command;
  std::optional<RE2> wanted;
  std::optional<RE2> unwanted;

  void compile() {
    names = one_or_many(entry["is"]);
    if (entry["command"].exists()) command.emplace(join(one_or_many(entry["command"]), "|"));
    Strings words;
    if (entry["has"].exists()) words.push_back(word_pattern(entry["has"]));
    if (entry["endsWith"].exists())
      words.push_back(say(R"((?:^|\.)(?:{})$)", word_pattern(entry["endsWith"])));
    if (!words.empty()) wanted.emplace(join(words, "|"));
    if (entry["lacks"].exists()) unwanted.emplace(word_pattern(entry["lacks"]));
  }
};

/// An entry is compiled when it is first asked for, as most runs need few.
const NamingHabit& naming_habit(std::string_view meaning) {
  using Habits = std::map<std::string, NamingHabit, std::less<>>;
  static Habits habits = [] {
    Habits all;
    const Node file = read_document({"names.yaml", std::string(names_file())});
    for (const auto& [key, entry] : file.entries()) all[key].entry = entry;
    return all;
  }();
  const auto found = habits.find(meaning);
  if (found == habits.end()) throw FatalError(say("names.yaml has no entry {}", meaning));
  NamingHabit& habit = found->second;
  std::call_once(habit.compiled, [&] { habit.compile(); });
  return habit;
}

}  // namespace

bool reads_as(std::string_view meaning, std::string_view text) {
  const NamingHabit& habit = naming_habit(meaning);
  if (matches_any(habit.names, text)) return true;
  if (habit.command && RE2::PartialMatch({text.data(), text.size()}, *habit.command)) return true;
  if (!habit.wanted) return false;
  const std::string words = dotted_words(text);
  return RE2::PartialMatch(words, *habit.wanted) &&
         !(habit.unwanted && RE2::PartialMatch(words, *habit.unwanted));
}

const Strings& names_for(std::string_view meaning) { return naming_habit(meaning).names; }

}  // namespace risk
