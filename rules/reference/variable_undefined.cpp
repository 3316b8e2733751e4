#include <re2/re2.h>
#include <map>
#include <set>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/pods/environment.h"

namespace risk::rules::reference::variable_undefined {
namespace {

/// The name of a variable, and where it is used.
using Uses = std::map<std::string, Node>;

void add_uses(std::string_view text, const RE2& use, const Node& at,
              const std::set<std::string>& defined, Uses& into) {
  re2::StringPiece rest(text.data(), text.size());
  for (std::string name; RE2::FindAndConsume(&rest, use, &name);) {
    // The kubelet adds variables for each Service.
    if (!defined.contains(name) && !contains(name, "_SERVICE_")) into.emplace(name, at);
  }
}

std::set<std::string> names_in(const Environment& environment) {
  std::set<std::string> names;
  for (const auto& [name, variable] : environment.variables) names.insert(name);
  return names;
}

/// Kubernetes fills in $(NAME) from the variables that stand before it, and else leaves the text.
Uses unexpanded(const World& world, const Workload& workload, const Node& container) {
  static const RE2 use(R"((?:^|[^$])\$\(([A-Z][A-Z0-9_]+)\))");
  const Environment whole_sources = environment_of(world, workload, container.without("env"));
  Uses uses;
  if (!whole_sources.unseen.empty()) return uses;
  std::set<std::string> defined = names_in(whole_sources);
  for (const Node& item : container["env"].items()) {
    add_uses(item["value"].text(), use, item, defined, uses);
    defined.emplace(item["name"].text());
  }
  for (const std::string_view field : {"command", "args"}) {
    for (const Node& word : container[field].items())
      add_uses(word.text(), use, word, defined, uses);
  }
  return uses;
}

/// The variables that the container loses, while its script or a file still reads them.
Uses orphaned(const Upgrade& upgrade, const StartedContainer& started) {
  static const RE2 use(R"(\$\{?(?:env:)?([A-Z][A-Z0-9_]+)(?:$|[^\w:?+=-]))");
  const Environment after = environment_of(upgrade.after(), started.workload, started.container);
  Uses uses;
  if (!started.former_workload || !after.unseen.empty()) return uses;
  const Environment before =
      environment_of(upgrade.before(), *started.former_workload, started.former);
  std::string text = command_line(started.container);
  for (const std::string_view file :
       mounted_texts(upgrade.after(), started.workload, started.container))
    text.append("\n").append(file);
  add_uses(text, use, started.container, names_in(after), uses);
  std::erase_if(uses, [&](const auto& found) {
    const std::string& name = found.first;
    const auto former = before.variables.find(name);
    // A script may set it, as from the file that NAME_FILE names, or look whether it is set.
    return former == before.variables.end() || after.variables.contains(name + "_FILE") ||
           (former->second.value.exists() && former->second.value.reveal().empty()) ||
           RE2::PartialMatch(text, RE2(say(R"(\b{}(?:=|:?-)|-[nz] +"?\$\{{?{}\b)", name, name)));
  });
  return uses;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const StartedContainer& started : upgrade.derived<StartedContainers>().all) {
    if (!started.is_reconfigured) continue;
    Uses uses = unexpanded(upgrade.after(), started.workload, started.container);
    if (started.former_workload && !uses.empty()) {
      for (const auto& [name, at] :
           unexpanded(upgrade.before(), *started.former_workload, started.former))
        uses.erase(name);
    }
    const bool stays_as_text = !uses.empty();
    if (!stays_as_text) uses = orphaned(upgrade, started);
    if (uses.empty()) continue;
    const auto& [name, at] = *uses.begin();
    const bool comes_later = started.container["env"].item_with("name", name).exists();
    findings.push_back(
        {.subject = started.id(),
         .at = at,
         .key = started.name(),
         .message = tell("{} uses the variable {}, which {}", label_of(started), as_value(name),
                         comes_later ? Text("is only set further down") : "is not set"),
         .impact = stays_as_text
                       ? Text("The program gets the reference as plain text, in place of the value")
                       : "Its script or file gets an empty value"});
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "reference/variable-undefined",
                       .severity = Severity::warning,
                       .summary =
                           "A container uses a variable that it no longer has, or `$(NAME)` stands "
                           "before the variable that it names.",
                       .fix = "Define the variable, and above the one that refers to it.",
                       .many = "{} workloads use variables that are not set",
                       .check = check};

}  // namespace risk::rules::reference::variable_undefined
