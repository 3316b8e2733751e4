#include "analyzer/kube/schema/crd/definition_faults.h"

#include <set>

#include "analyzer/base/text.h"
#include "analyzer/kube/schema/crd/formats.h"
#include "analyzer/kube/schema/crd/rule_faults.h"
#include "analyzer/kube/schema/crd/structural.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

/// Collects the faults of one CRD.
struct Checker {
  const Crd& crd;
  const Crd& accepted;
  const KubeVersion& version;
  crd_schema::Faults faults;

  void refuse(bool condition, const std::string& path, std::string_view problem) {
    if (condition) faults.push_back({path, nearest(crd.root, path), std::string(problem)});
  }
  void require_label(std::string_view name, const std::string& path) {
    const bool valid =
        crd_schema::pattern_matches("^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$", name).value_or(true);
    refuse(!valid, path,
           name.empty() ? "is required" : say("is \"{}\", which is not a valid name here", name));
  }
};

void check_names(Checker& checker) {
  const Crd& crd = checker.crd;
  const Node& names = crd.spec()["names"];
  checker.require_label(crd.plural(), "spec.names.plural");
  checker.require_label(lower(crd.kind()), "spec.names.kind");
  checker.require_label(names["singular"].text_or("absent"), "spec.names.singular");
  checker.require_label(lower(names["listKind"].text_or("absent")), "spec.names.listKind");
  checker.refuse(!crd.kind().empty() && names["listKind"].text() == crd.kind(),
                 "spec.names.listKind", "must differ from the kind");
  for (const std::string_view list : {"shortNames", "categories"}) {
    for (const Node& name : names[list].items()) {
      checker.require_label(name.text(), key_path("spec.names", list));
    }
  }
  const std::string name = say("{}.{}", crd.plural(), crd.group());
  checker.refuse(crd.root["metadata"]["name"].text() != name, "metadata.name",
                 say("must be {}, the plural and the group", name));
  checker.refuse(!contains(crd.group(), "."), "spec.group", "must be a domain with a dot");
}

/// What only apiextensions.k8s.io/v1 insists on.
void check_v1(Checker& checker) {
  const Crd& crd = checker.crd;
  checker.refuse(!crd.prunes() && (!checker.accepted.root.exists() || checker.accepted.prunes()),
                 "spec.preserveUnknownFields", "cannot be true");
  const std::string group = say(".{}", crd.group());
  if (!group.ends_with(".k8s.io") && !group.ends_with(".kubernetes.io")) return;
  const std::string path = key_path("metadata.annotations", "api-approved.kubernetes.io");
  const Node approval = lookup(crd.root, path);
  if (checker.accepted.root.exists() && lookup(checker.accepted.root, path) == approval) return;
  checker.refuse(!approval.text().starts_with("unapproved") && !contains(approval.text(), "://"),
                 path, "must be a URL or start with \"unapproved\" in a group of Kubernetes");
}

void check_version(Checker& checker, const CrdVersion& version) {
  const std::string path = keyed_item_path("spec.versions", "name", version.name);
  checker.require_label(version.name, path + ".name");
  checker.refuse(
      version.at["deprecationWarning"].exists() && !version.at["deprecated"].boolean_or(false),
      path + ".deprecationWarning", "is only for a deprecated version");
  if (checker.crd.is_beta()) return;
  for (const Node& column : version.at["additionalPrinterColumns"].items()) {
    checker.refuse(
        column["name"].text().empty() || !column["jsonPath"].text().starts_with('.') ||
            !is_one_of(column["type"].text(), {"integer", "number", "string", "boolean", "date"}),
        path + ".additionalPrinterColumns",
        "needs a name, a known type and a jsonPath that starts with a dot in each column");
  }
  const Node& scale = version.at["subresources"]["scale"];
  checker.refuse(scale.exists() && !(scale["specReplicasPath"].text().starts_with(".spec.") &&
                                     scale["statusReplicasPath"].text().starts_with(".status.")),
                 path + ".subresources.scale", "needs replica paths under .spec and .status");
  // A CRD that was created without pruning may stay without a structural schema.
  if (checker.accepted.root.exists() && !checker.accepted.prunes() && !checker.crd.prunes()) return;
  const std::string schema_path = path + ".schema.openAPIV3Schema";
  checker.refuse(!version.schema.exists(), schema_path, "is required");
  crd_schema::Faults faults = crd_schema::schema_faults(
      version.schema, checker.accepted.version(version.name).schema, schema_path);
  if (faults.empty())
    faults = crd_schema::rule_faults(version, checker.accepted, checker.version, schema_path);
  checker.faults.insert(checker.faults.end(), faults.begin(), faults.end());
}

void check_versions(Checker& checker) {
  std::set<std::string_view> names;
  std::size_t stored = 0;
  for (const CrdVersion& version : checker.crd.versions()) {
    checker.refuse(!names.insert(version.name).second, "spec.versions",
                   say("has {} twice", version.name));
    if (version.storage) ++stored;
    check_version(checker, version);
  }
  checker.refuse(stored != 1, "spec.versions",
                 say("must have exactly one storage version, not {}", stored));
}

void check_conversion(Checker& checker) {
  const Crd& crd = checker.crd;
  const Node& conversion = crd.spec()["conversion"];
  const Node& client = crd.conversion_client();
  checker.refuse(!is_one_of(conversion["strategy"].text_or("None"), {"None", "Webhook"}),
                 "spec.conversion.strategy", "must be None or Webhook");
  if (!crd.converts_by_webhook()) {
    checker.refuse(client.exists(), "spec.conversion",
                   "has a webhook, but its strategy is not Webhook");
    return;
  }
  checker.refuse(client["service"].exists() == client["url"].exists(), "spec.conversion",
                 "needs a webhook with either a service or a url");
  checker.refuse(!crd.prunes(), "spec.conversion",
                 "cannot be by webhook under preserveUnknownFields");
  const Node& reviews = conversion["webhook"]["conversionReviewVersions"];
  checker.refuse(!crd.is_beta() && !reviews.has_item("v1") && !reviews.has_item("v1beta1"),
                 "spec.conversion.webhook.conversionReviewVersions", "must list v1 or v1beta1");
}

}  // namespace

crd_schema::Faults definition_faults(const Crd& crd, const Crd& accepted,
                                     const KubeVersion& version) {
  Checker checker{crd, accepted, version, {}};
  check_names(checker);
  checker.refuse(!is_one_of(crd.spec()["scope"].text_or(crd.is_beta() ? "Namespaced" : ""),
                            {"Namespaced", "Cluster"}),
                 "spec.scope", "must be Namespaced or Cluster");
  if (!crd.is_beta()) check_v1(checker);
  check_versions(checker);
  check_conversion(checker);
  return checker.faults;
}

}  // namespace risk
