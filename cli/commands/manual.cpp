#include "analyzer/system/files.h"
#include "cli/help.h"

namespace risk::cli {
namespace {

/// One line of roff that is only text.
std::string line(std::string_view text) {
  return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-") + "\n";
}

std::string item(std::string_view term, std::string_view text) {
  return ".TP\n.B\n" + line(term) + line(text);
}

std::string section_of(const Command& command) {
  std::string text = ".SS\n" + line("helm-risk " + synopsis(command)) + line(command.summary);
  for (const Operand& operand : command.operands) text += item(operand.name, operand.help);
  for (const Flag& flag : command.flags) {
    if (!flag.help.empty()) text += item(synopsis(flag), flag.help);
  }
  text += ".PP\nExample:\n.RS\n";
  for (const std::string_view example : split_lines(command.example))
    text += line(example) + ".br\n";
  return text + ".RE\n";
}

int run_manual(Arguments& /*arguments*/) {
  std::string page =
      ".TH HELM-RISK 1 \"\" \"helm-risk " HELM_RISK_VERSION "\"\n.nh\n.ad l\n.SH NAME\n";
  page += say("helm\\-risk \\- {}\n.SH SYNOPSIS\n{}.SH COMMANDS\n", tagline,
              line("helm-risk COMMAND [flags]"));
  for (const Command& command : commands()) page += section_of(command);
  write_standard_output(page + ".SH EXIT STATUS\n" + line(exit_codes));
  return 0;
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .summary = "Print the man page.",
          .example = "helm-risk manual | man -l -",
          .run = run_manual};
}

}  // namespace risk::cli
