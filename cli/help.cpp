#include "cli/help.h"

namespace risk::cli {
namespace {

/// A term, and its text wrapped in a column beside it.
std::string row(const std::string& term, std::string_view text, std::size_t margin) {
  constexpr std::size_t width = 100;
  std::string done;
  std::string line = "  " + term;
  bool has_text = false;
  for (const std::string_view word : split(text, ' ')) {
    if (has_text ? line.size() + word.size() >= width : line.size() + 2 > margin) {
      done += line + "\n";
      line.clear();
    }
    line.resize(std::max(line.size() + 1, margin), ' ');
    line += word;
    has_text = true;
  }
  return done + line + "\n";
}

}  // namespace

std::string synopsis(const Command& command) {
  std::string text(command.name);
  for (const Operand& operand : command.operands) {
    const std::string name = say("{}{}", operand.name, operand.repeats ? "..." : "");
    text += operand.required ? " " + name : " [" + name + "]";
  }
  return command.flags.empty() ? text : text + " [flags]";
}

std::string synopsis(const Flag& flag) {
  const std::string letter = flag.letter != 0 ? std::string{'-', flag.letter, ',', ' '} : "";
  const std::string value = flag.choices.empty()
                                ? std::string(flag.value)
                                : join({flag.choices.begin(), flag.choices.end()}, "|");
  return say("{}--{}{}{}", letter, flag.name, value.empty() ? "" : " ", value);
}

std::string program_help() {
  std::string text =
      say("helm-risk: {}\n\nUsage: helm-risk COMMAND [flags]\n\nCommands:\n", tagline);
  const std::vector<Command> all = commands();
  for (const Command& command : all) text += row(std::string(command.name), command.summary, 14);
  text += "\nExamples:\n";
  for (const Command& command : all) text += say("  {}\n", split_lines(command.example).front());
  return say("{}\n{}\n`helm-risk COMMAND --help` gives the flags of a command.\n", text,
             exit_codes);
}

std::string command_help(const Command& command) {
  constexpr std::size_t margin = 30;
  std::string text = say("{}\n\nUsage: helm-risk {}\n", command.summary, synopsis(command));
  if (!command.operands.empty()) text += "\n";
  for (const Operand& operand : command.operands)
    text += row(std::string(operand.name), operand.help, margin);
  if (!command.flags.empty()) text += "\nFlags:\n";
  for (const Flag& flag : command.flags) {
    if (!flag.help.empty()) text += row(synopsis(flag), flag.help, margin);
  }
  text += "\nExample:\n";
  for (const std::string_view line : split_lines(command.example)) text += say("  {}\n", line);
  return text;
}

}  // namespace risk::cli
