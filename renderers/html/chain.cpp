#include "renderers/html/chain.h"

#include <array>
#include <set>

#include "renderers/html/element.h"

namespace risk::renderers::web {
namespace {

constexpr std::size_t most_nodes = 4;

enum Step : std::size_t { values, subject, binding, account, other, workload, step_count };

/// A report lists what is related without the links, so the kinds give the order.
Step step_of(std::string_view kind) {
  if (is_one_of(kind, {"RoleBinding", "ClusterRoleBinding"})) return binding;
  if (kind == "ServiceAccount") return account;
  const bool runs_pods = is_one_of(
      kind, {"Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job", "CronJob", "Pod"});
  return runs_pods ? workload : other;
}

std::string node(const report::ObjectName& object, const report::Release& release,
                 const Anchors& anchors) {
  const bool is_home = object.ns.empty() || object.ns == release.ns;
  const std::string name =
      text_element("code", is_home ? object.name : object.ns + "/" + object.name);
  const auto found = anchors.find({&release, to_text(object)});
  if (found == anchors.end()) {
    return element(R"(span class="node plain")", text_element("small", object.kind) + name);
  }
  const Anchor& anchor = found->second;
  return element(say(R"(a class="node {}" href="#{}")", anchor.action, anchor.id),
                 text_element("small", say("{} · {}", object.kind, anchor.action)) + name);
}

std::string column(Strings nodes) {
  if (nodes.size() > most_nodes) {
    const std::size_t more = nodes.size() - most_nodes + 1;
    nodes.resize(most_nodes - 1);
    nodes.push_back(text_element("small", say("and {} more", more)));
  }
  return element("li", join(nodes, ""));
}

}  // namespace

std::string chain(const report::Entry& entry, const Anchors& anchors) {
  const report::Release& release = *entry.releases.front();
  std::array<Strings, step_count> steps;
  for (const std::string& cause : causes_of(entry)) {
    steps[values].push_back(element(R"(span class="node plain cause")",
                                    "<small>Value</small>" + text_element("code", cause)));
  }
  std::set<std::string> drawn;
  const auto draw = [&](const report::ObjectName& object, Step step) {
    if (drawn.insert(to_text(object)).second) steps[step].push_back(node(object, release, anchors));
  };
  // Findings of other rules have chains of their own, which would read as part of this one.
  const report::Finding& first = *entry.findings.front();
  draw(first.object, subject);
  for (const report::Finding* finding : entry.findings) {
    if (finding->rule != first.rule) continue;
    draw(finding->object, subject);
    for (const report::ObjectName& object : finding->related) {
      draw(object, object.kind == first.object.kind ? subject : step_of(object.kind));
    }
  }

  Strings columns;
  for (Strings& nodes : steps) {
    if (!nodes.empty()) columns.push_back(column(std::move(nodes)));
  }
  if (columns.size() < 2) return "";
  return element(R"(ol class="chain" aria-label="From cause to effect")", join(columns, ""));
}

}  // namespace risk::renderers::web
