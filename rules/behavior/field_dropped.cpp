#include <algorithm>
#include <span>

#include "analyzer/check/rule.h"
#include "analyzer/model/intent.h"
#include "analyzer/model/pods/container_change.h"
#include "analyzer/yaml/path.h"

namespace risk::rules::behavior::field_dropped {
namespace {

/// A field whose loss leaves the object valid, and changes how it works.
struct Field {
  std::string_view path;
  Wording impact;
  /// The value that asks for something; if there is none, any does.
  std::string_view telling_value = {};
  /// A new image may do without it.
  bool depends_on_image = false;
};

constexpr Field pod_fields[] = {
    {"imagePullSecrets",
     "Its new pods cannot pull from a private registry, unless their account or node may"},
    {"hostNetwork", "Clients that come to the nodes' addresses no longer reach it", "true"},
    {"dnsPolicy", "Its pods ask the node's resolver, which does not know the cluster's Services",
     "ClusterFirstWithHostNet"},
    {"dnsConfig", "Its pods resolve names in another way"},
    {"hostAliases", "Its pods no longer resolve those names as they do now"},
    {"priorityClassName", "Its pods are preempted and evicted like any other"},
    {"runtimeClassName",
     "Its pods run on the default runtime, without the devices or the sandbox of that class"},
    {"securityContext.supplementalGroups",
     "Its pods lose access to the files of those groups",
     {},
     true},
    {"shareProcessNamespace", "Its containers can no longer signal each other", "true", true},
    {"containers[].ports[].hostPort",
     "Clients that come to the nodes' addresses no longer reach it"},
    {"containers[].resources.requests",
     "Its pods are placed without regard to their needs, are evicted first, and give an autoscaler "
     "nothing to measure against"},
    {"containers[].lifecycle.preStop",
     "Its pods stop without first handing over their work or connections",
     {},
     true},
    {"containers[].lifecycle.postStart", "Its pods start without that step", {}, true},
};

constexpr Field service_fields[] = {
    {"sessionAffinity", "The connections of one client go to different pods", "ClientIP", true},
    {"externalTrafficPolicy", "Its pods see a node's address in place of the client's", "Local"},
    {"publishNotReadyAddresses", "Pods that need their peers to become ready no longer find them",
     "true", true},
    {"ports[].appProtocol",
     "Proxies and gateways guess the protocol in which to call it",
     {},
     true},
};

bool has_content(const Node& value) {
  if (value.is_list()) return std::ranges::any_of(value.items(), has_content);
  if (value.is_map()) return std::ranges::any_of(value.entries(), has_content, &Entry::value);
  return !is_one_of(value.text(), {"", "0"});
}

Node stated(const Node& spec, const Field& field) {
  for (const Node& value : select(spec, field.path)) {
    const bool tells =
        field.telling_value.empty() ? has_content(value) : value.text() == field.telling_value;
    if (tells) return value;
  }
  return {};
}

void add_losses(const Upgrade& upgrade, const Id& id, const Node& before, const Node& after,
                std::span<const Field> fields, bool same_images, Findings& findings) {
  for (const Field& field : fields) {
    const Node at = stated(before, field);
    if (!at.exists() || stated(after, field).exists()) continue;
    // These come and go with the host's network.
    if ((field.path == "dnsPolicy" && !after["hostNetwork"].boolean_or(false)) ||
        (field.path.ends_with("hostPort") &&
         (before["hostNetwork"].boolean_or(false) || after["hostNetwork"].boolean_or(false))))
      continue;
    const std::string_view name = field.path.substr(
        field.path.rfind(']') == std::string_view::npos ? 0 : field.path.rfind(']') + 2);
    const bool is_needed = same_images || !field.depends_on_image ||
                           values_mention(upgrade, name.substr(name.rfind('.') + 1)) == true;
    findings.push_back(
        {.subject = id,
         .at = at,
         .key = std::string(name),
         .severity = is_needed ? Severity::warning : Severity::note,
         .message = field.telling_value.empty()
                        ? tell("{} loses its {}", id, as_name(name))
                        : tell("{} loses {}: {}", id, as_name(name), as_name(field.telling_value)),
         .impact = field.impact});
  }
}

/// A limit stands in for a request that is not stated, and an account's pull secrets for the pod's.
Node spec_in_effect(const World& world, const Workload& workload) {
  std::vector<Node> containers;
  for (const Node& container : workload.spec()["containers"].items()) {
    const Node& resources = container["resources"];
    containers.push_back(
        resources["requests"].size() > 0
            ? container
            : container.with("resources", resources.with("requests", resources["limits"])));
  }
  const Node spec = workload.spec().with("containers", Node::list(std::move(containers)));
  const Object* account = world.find(workload.account());
  return spec["imagePullSecrets"].size() > 0 || account == nullptr
             ? spec
             : spec.with("imagePullSecrets", account->effective["imagePullSecrets"]);
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  if (only_values_change(upgrade)) return findings;
  const bool accounts_change = !upgrade.changes("", "ServiceAccount").empty();
  for (const WorkloadChange& change : upgrade.workloads()) {
    if (change.before.spec() == change.after.spec() && !accounts_change) continue;
    add_losses(upgrade, change.after.id(), spec_in_effect(upgrade.before(), change.before),
               spec_in_effect(upgrade.after(), change.after), pod_fields,
               runs_same_image(change.before.spec()["containers"].item(0),
                               change.after.spec()["containers"].item(0)),
               findings);
  }
  const bool images_stay =
      std::ranges::all_of(container_changes(upgrade), &ContainerChange::same_image);
  for (const Change& change : upgrade.changes("", "Service")) {
    const Node& before = change.before.effective["spec"];
    const Node& after = change.after.effective["spec"];
    if (before["type"] == after["type"])
      add_losses(upgrade, change.after.id, before, after, service_fields, images_stay, findings);
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "behavior/field-dropped",
                       .severity = Severity::warning,
                       .summary =
                           "A new chart drops a field that pods or a Service rely on, such as pull "
                           "secrets, requests, host ports or session affinity.",
                       .fix = "Restore the field; the chart may have renamed the values key.",
                       .many = "{} objects lose fields that they rely on",
                       .check = check};

}  // namespace risk::rules::behavior::field_dropped
