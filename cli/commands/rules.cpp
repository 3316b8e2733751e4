#include "analyzer/system/files.h"
#include "analyzer/yaml/json.h"
#include "cli/command.h"
#include "cli/rule_docs.h"
#include "rules/catalog.h"

namespace risk::cli {
namespace {

std::string as_json() {
  std::vector<Node> all;
  for (const Rule* rule : rules::all()) {
    all.push_back(Node::map({{"id", Node::string(rule->id)},
                             {"severity", Node::string(to_text(rule->severity))},
                             {"summary", Node::string(rule->summary)},
                             {"fix", Node::string(rule->fix)}}));
  }
  return to_json(Node::list(std::move(all)), Layout::indented) + "\n";
}

std::string as_table() {
  std::size_t width = 0;
  for (const Rule* rule : rules::all()) width = std::max(width, rule->id.size());
  std::string text;
  for (const Rule* rule : rules::all()) {
    std::string line(rule->id);
    line.resize(width + 2, ' ');
    line += to_text(rule->severity);
    line.resize(width + 11, ' ');
    text += say("{}{}\n", line, rule->summary);
  }
  return text;
}

int run_rules(Arguments& arguments) {
  const std::string format = arguments.value("format").value_or("terminal");
  write_standard_output(format == "json"       ? as_json()
                        : format == "markdown" ? rules_page()
                                               : as_table());
  return 0;
}

}  // namespace

Command rules_command() {
  return {.name = "rules",
          .summary = "List the rules.",
          .example = "helm-risk rules --format json",
          .flags = {{"format",
                     "FORMAT",
                     "The format; terminal by default.",
                     0,
                     {"terminal", "json", "markdown"}}},
          .run = run_rules};
}

}  // namespace risk::cli
