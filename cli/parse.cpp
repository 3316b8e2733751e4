#include "cli/parse.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "analyzer/base/error.h"

namespace risk::cli {
namespace {

/// Only the flags that the words might name are declared, since declaring them all slows the start.
bool is_mentioned(const Flag& flag, const Strings& words) {
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    if (word.starts_with("--")) return word.substr(2, word.find('=') - 2) == flag.name;
    return flag.letter != 0 && word.starts_with('-') &&
           word.find(flag.letter) != std::string_view::npos;
  });
}

void declare(CLI::App& app, const Flag& flag, Arguments& arguments) {
  const std::string names =
      (flag.letter != 0 ? std::string{'-', flag.letter, ','} : "") + say("--{}", flag.name);
  CLI::Option* option =
      flag.value.empty() ? app.add_flag(names) : app.add_option(names)->expected(1);
  option->take_all()->trigger_on_parse()->each([&flag, &arguments](const std::string& value) {
    // Helm's own flags may be written -n=shop.
    const bool has_sign = flag.letter != 0 && value.starts_with('=');
    arguments.flags.push_back({std::string(flag.name), value.substr(has_sign ? 1 : 0)});
  });
}

Strings with_implied_values(const Flags& flags, Strings words) {
  for (const Flag& flag : flags) {
    if (flag.implied.empty()) continue;
    for (std::size_t at = 0; at < words.size() && words[at] != "--"; ++at) {
      const bool has_choice =
          at + 1 < words.size() && std::ranges::count(flag.choices, words[at + 1]) > 0;
      if (words[at] == say("--{}", flag.name) && !has_choice) words[at] += say("={}", flag.implied);
    }
  }
  return words;
}

void check_choices(const Flag& flag, const Arguments& arguments) {
  if (flag.choices.empty()) return;
  for (const std::string& value : arguments.values(flag.name)) {
    if (std::find(flag.choices.begin(), flag.choices.end(), value) != flag.choices.end()) continue;
    throw Error(say("--{} takes one of {}, not '{}'", flag.name,
                    join({flag.choices.begin(), flag.choices.end()}, ", "), value));
  }
}

void check_operands(const Command& command, const Strings& given) {
  const std::string hint = say("; see `helm-risk {} --help`", command.name);
  for (std::size_t i = given.size(); i < command.operands.size(); ++i) {
    if (command.operands[i].required)
      throw Error(say("{} is missing{}", command.operands[i].name, hint));
  }
  const bool repeats = !command.operands.empty() && command.operands.back().repeats;
  if (!repeats && given.size() > command.operands.size()) {
    throw Error(say("too many arguments: {} takes at most {}{}", command.name,
                    command.operands.size(), hint));
  }
}

}  // namespace

std::optional<Arguments> parse_command_line(const Command& command, const Strings& words) {
  CLI::App app;
  Arguments arguments;
  app.allow_extras();
  for (const Flag& flag : command.flags) {
    if (is_mentioned(flag, words)) declare(app, flag, arguments);
  }
  try {
    const Strings spelled = with_implied_values(command.flags, words);
    app.parse(Strings(spelled.rbegin(), spelled.rend()));
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw Error(say("{}; see `helm-risk {} --help`", error.what(), command.name));
  }
  bool after_flags = false;
  for (const std::string& word : app.remaining()) {
    if (after_flags || word == "-" || !word.starts_with('-')) {
      arguments.operands.push_back(word);
    } else if (word == "--") {
      after_flags = true;
    } else {
      // What follows the sign may be a password.
      throw Error(say("unknown flag {}; see `helm-risk {} --help`", word.substr(0, word.find('=')),
                      command.name));
    }
  }
  for (const Flag& flag : command.flags) check_choices(flag, arguments);
  check_operands(command, arguments.operands);
  return arguments;
}

}  // namespace risk::cli
