#include "analyzer/base/error.h"
#include "analyzer/system/files.h"
#include "cli/command.h"
#include "cli/rule_docs.h"
#include "rules/catalog.h"

namespace risk::cli {
namespace {

int run_explain(Arguments& arguments) {
  const std::string& id = arguments.operands.front();
  Strings similar;
  for (const Rule* rule : rules::all()) {
    if (rule->id == id) {
      write_standard_output(explanation(*rule));
      return 0;
    }
    if (contains(rule->id, id.substr(id.find('/') + 1))) similar.emplace_back(rule->id);
  }
  throw Error(
      say("unknown rule '{}'; {}", id,
          similar.empty() ? "`helm-risk rules` lists them" : "there is " + list_words(similar)));
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "Show one rule with its example and fix.",
          .example = "helm-risk explain rbac/deleted-role-in-use",
          .operands = {{"RULE", "A rule's id, as a finding or `helm-risk rules` gives it."}},
          .run = run_explain};
}

}  // namespace risk::cli
