#include "analyzer/knowledge/names.h"

#include <re2/re2.h>

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "analyzer/base/error.h"
#include "analyzer/base/text.h"
#include "analyzer/yaml/documents.h"

namespace risk {
namespace {

/// "storage.bucket.name" for STORAGE_BUCKET_NAME, --storage-bucket-name and storage.bucketName.
std::string dotted_words(std::string_view name) {
  static const RE2 hump("([a-z0-9])([A-Z])");
  static const RE2 gap("[^A-Za-z0-9]+");
  std::string words(name);
  RE2::GlobalReplace(&words, hump, R"(\1.\2)");
  RE2::GlobalReplace(&words, gap, ".");
  if (words.ends_with('.')) words.pop_back();
  return lower(words);
}

/// With no patterns, it matches nothing.
std::string any_pattern(const Node& patterns) {
  const std::string all =
      patterns.is_list() ? join(texts_of(patterns), "|") : std::string(patterns.text());
  return all.empty() ? "(?:$a)" : say("(?:{})", replace_all(all, ".", R"(\.)"));
}

/// An entry is compiled when it is first asked for.
struct NamingHabit {
  Node entry;
  std::once_flag compiled;
  std::optional<RE2> wanted;
  std::optional<RE2> unwanted;

  bool matches(const std::string& words) {
    std::call_once(compiled, [this] {
      wanted.emplace(
          say(R"({}|(?:^|\.){}$)", any_pattern(entry["has"]), any_pattern(entry["endsWith"])));
      unwanted.emplace(any_pattern(entry["lacks"]));
    });
    return RE2::PartialMatch(words, *wanted) && !RE2::PartialMatch(words, *unwanted);
  }
};

}  // namespace

bool reads_as(std::string_view meaning, std::string_view name) {
  using Habits = std::map<std::string, NamingHabit, std::less<>>;
  static Habits habits = [] {
    Habits all;
    const Node root = read_document({"names.yaml", std::string(names_file())});
    for (const Entry& entry : root.entries()) all[entry.key].entry = entry.value;
    return all;
  }();
  const auto habit = habits.find(meaning);
  if (habit == habits.end()) throw FatalError(say("names.yaml has no entry {}", meaning));
  return habit->second.matches(dotted_words(name));
}

}  // namespace risk
