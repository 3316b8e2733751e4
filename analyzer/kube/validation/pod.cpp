#include "analyzer/kube/validation/kinds.h"
#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

void check_search_domain(const Field& domain) {
  std::string name(domain.text());
  if (!domain.before(33)) {
    if (name == ".") return;
    name = replace_all(name, "_", "a");
  }
  if (name.ends_with('.')) name.pop_back();
  domain.must(dns_subdomain.accepts(name), "be a lower-case domain name");
}

void check_dns(const Field& spec) {
  const Field policy = spec["dnsPolicy"];
  policy.one_of({"ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"});
  const Field config = spec["dnsConfig"];
  config["nameservers"].at_most_items(3).each_is(ip_address);
  config["nameservers"].reject_if(policy.text() == "None" && !config["nameservers"].is_set(),
                                  "is required when dnsPolicy is None");
  for (const Field& domain : config["searches"].at_most_items(spec.before(26) ? 6 : 32).items()) {
    check_search_domain(domain);
  }
  for (const Field& option : config["options"].items()) option["name"].required();
  for (const Field& alias : spec["hostAliases"].items()) {
    alias["ip"].required().is(ip_address);
    alias["hostnames"].each_is(dns_subdomain);
  }
}

void check_resource_claims(const Field& claims) {
  for (const Field& claim : claims.unique({"name"}).items()) {
    claim["name"].required().is(dns_label);
    claim.exactly_one_of({"resourceClaimName", "resourceClaimTemplateName"});
    claim["resourceClaimName"].not_empty().is(dns_subdomain);
    claim["resourceClaimTemplateName"].not_empty().is(dns_subdomain);
  }
}

void check_deletion_cost(const Field& cost) {
  if (!cost.node().is_string()) return;
  const std::string_view text = cost.text();
  const std::optional<std::int64_t> value = parse_integer(text);
  cost.must(value && *value <= largest_int32 && *value >= -largest_int32 - 1 &&
                !text.starts_with('+') && (text == "0" || !text.starts_with('0')),
            "be a 32-bit whole number");
}

void check_pod_spec(const Field& pod) {
  const Field spec = pod["spec"];
  check_volumes(spec["volumes"]);
  check_containers(spec);
  check_pod_security(pod);
  check_scheduling(spec);
  check_dns(spec);
  check_resource_claims(spec["resourceClaims"].since(34));
  check_container_amounts(spec["overhead"]);
  check_deletion_cost(
      pod["metadata"]["annotations"]["controller.kubernetes.io/pod-deletion-cost"].since(22));
  spec["restartPolicy"].one_of({"Always", "OnFailure", "Never"});
  spec["activeDeadlineSeconds"].within(1, largest_int32);
  spec["serviceAccountName"].is(dns_subdomain);
  spec["nodeName"].is(dns_subdomain);
  spec["hostname"].is(dns_label);
  spec["subdomain"].is(dns_label);
  spec["priorityClassName"].is(dns_subdomain);
  spec["runtimeClassName"].not_empty().is(dns_subdomain);
  spec["preemptionPolicy"].not_empty().one_of({"PreemptLowerPriority", "Never"});
  for (const Field& gate : spec["readinessGates"].items()) {
    gate["conditionType"].required().is(qualified_name);
  }
}

void check_image_blanks(const Field& spec) {
  for (const std::string_view list : {"containers", "initContainers"}) {
    for (const Field& container : spec[list].items()) {
      const Field image = container["image"];
      image.must(trim(image.text()) == image.text(), "not start or end with a blank");
    }
  }
}

}  // namespace

void check_pod_template(const Field& pod) {
  check_labels(pod["metadata"]["labels"]);
  check_annotations(pod["metadata"]["annotations"]);
  const Field spec = pod["spec"];
  // A StatefulSet's pod spec was left to the pods until 1.34.
  const bool deferred = pod.review().id.kind == "StatefulSet" && pod.before(34);
  check_pod_spec(deferred ? pod.for_pods() : pod);
  (deferred ? spec.for_pods() : spec)["ephemeralContainers"].since(23).forbidden("in a template");
  check_image_blanks(spec.for_pods());
}

void check_pod(const Field& object) {
  check_pod_spec(object);
  const Field spec = object["spec"];
  check_image_blanks(spec);
  if (!object.creating()) return;
  spec["ephemeralContainers"].since(23).forbidden("in a new Pod");
  if (spec["schedulingGates"].since(27).is_set()) {
    spec["nodeName"].forbidden("while there are scheduling gates");
  }
}

void check_pod_template_object(const Field& object) { check_pod_template(object["template"]); }

bool has_container(const Field& spec, std::string_view name) {
  return spec["containers"].node().item_with("name", name).exists() ||
         spec["initContainers"].node().item_with("name", name).exists();
}

}  // namespace risk::validation
