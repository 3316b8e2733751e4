#include "analyzer/knowledge/fields.h"
#include "analyzer/knowledge/read.h"

namespace risk {
namespace knowledge {
namespace {

std::vector<ReferenceRow> read_references(const Section& row) {
  std::vector<ReferenceRow> references;
  for (const Section& entry :
       row.sections("references", {"path", "kind", "group", "use", "field", "spelling", "ignore",
                                   "kindAt", "groupAt", "besidePods", "clusterFlag", "mayBeAbsent",
                                   "grant", "subset", "definesSubsets"})) {
    ReferenceRow reference{
        .group = entry.text("group"),
        .kind = entry.required_text("kind"),
        .use = read_choice<Use>(entry, "use",
                                {"environment", "volume", "claim", "account", "pullSecret",
                                 "podClass", "backend", "parent", "certificate", "scaleTarget",
                                 "storageClass", "middleware", "setting"})
                   .value_or(Use::setting),
        .field = entry["field"].exists() ? entry.text("field") : "name",
        .spelling =
            read_choice<Spelling>(entry, "spelling", {"plain", "typed", "host", "qualified"})
                .value_or(Spelling::plain),
        .ignore = entry.texts("ignore"),
        .kind_at = entry.text("kindAt"),
        .group_at = entry.text("groupAt"),
        .beside_pods = entry.text("besidePods"),
        .cluster_flag = entry.text("clusterFlag"),
        .may_be_absent = entry.flag("mayBeAbsent"),
        .grant = entry.text("grant"),
        .subset = entry.text("subset"),
        .defines_subsets = entry.text("definesSubsets")};
    for (const std::string& path : required_texts(entry, "path")) {
      reference.path = path;
      references.push_back(reference);
    }
  }
  return references;
}

std::vector<MetadataRow> read_metadata(const Section& row) {
  std::vector<MetadataRow> metadata;
  for (const Section& entry :
       row.sections("metadata", {"annotation", "label", "onPods", "is", "means", "effect"})) {
    const bool is_label = entry["label"].exists();
    const auto meaning = read_choice<MetadataRow::Meaning>(entry, "means",
                                                           {"setting", "internal", "sources",
                                                            "address", "certificate", "caBundle"})
                             .value_or(MetadataRow::Meaning::setting);
    metadata.push_back({.keys = required_texts(entry, is_label ? "label" : "annotation"),
                        .is_label = is_label,
                        .on_pods = entry.flag("onPods"),
                        .meaning = meaning,
                        .effect = meaning == MetadataRow::Meaning::setting
                                      ? entry.required_text("effect")
                                      : entry.text("effect")});
    for (const std::string& value : entry.texts("is"))
      metadata.back().values.push_back(lower(value));
  }
  return metadata;
}

void read_lists(const Section& section, KindRow& row) {
  row.metadata = read_metadata(section);
  row.references = read_references(section);
  for (const Section& entry : section.sections("creates", {"kind", "nameAt", "suffix", "fate"})) {
    const auto fate =
        read_choice<CreationRow::Fate>(entry, "fate", {"stays", "deleted", "expires"});
    const Strings name_at = entry.texts("nameAt");
    Strings suffixes = name_at.empty() ? required_texts(entry, "suffix") : entry.texts("suffix");
    if (suffixes.empty()) suffixes.emplace_back();
    for (const std::string& suffix : suffixes) {
      row.creates.push_back(
          {entry.required_text("kind"), name_at, suffix, fate.value_or(CreationRow::Fate::stays)});
    }
  }
  for (const Section& entry : section.sections("images", {"path", "program", "version"})) {
    const bool has_version = entry["version"].exists();
    row.images.push_back({entry.required_text("path"),
                          has_version ? entry.required_text("program") : entry.text("program"),
                          entry.text("version")});
  }
  for (const Section& entry : section.sections("restrictions", {"path", "change", "effect"})) {
    const auto change = read_choice<RestrictionRow::Change>(
        entry, "change", {"any", "decrease", "removal", "major"});
    for (const std::string& path : required_texts(entry, "path")) {
      row.restrictions.push_back(
          {path, change.value_or(RestrictionRow::Change::any), entry.required_text("effect")});
    }
  }
  for (const Section& entry :
       section.sections("selects", {"kind", "selector", "namespaceSelector"})) {
    row.selects.push_back({entry.required_text("kind"), entry.required_text("selector"),
                           entry.required_text("namespaceSelector")});
  }
}

SidecarRow read_sidecar(const Section& entry) {
  const auto filter = [&entry](std::string_view key) {
    const Section part = entry.section(key, {"when", "unless"});
    Filter read = read_filter(part);
    if (read.when.empty()) entry.fail(entry[key], say("{} needs \"when\"", key));
    return read;
  };
  return {.container = entry.required_text("container"),
          .namespaces = filter("namespaces"),
          .pods = filter("pods"),
          .exempt = filter("exempt"),
          .injector = entry.text("injector"),
          .ends_from = version_text(read_version(entry, "endsFrom")),
          .opt_out = entry.required_text("optOut")};
}

void read_roles(const Section& section, KindRow& row) {
  if (section["autoscaler"].exists()) {
    const Section entry = section.section("autoscaler", {"min", "max", "defaultMin", "defaultMax"});
    row.autoscaler = {entry.required_text("min"), entry.required_text("max"),
                      entry.count("defaultMin", 1), entry.count("defaultMax", 1)};
  }
  if (section["listeners"].exists()) {
    const Section entry = section.section("listeners", {"path", "hosts", "allowed"});
    row.listeners = {entry.required_text("path"), entry.required_text("hosts"),
                     entry.text("allowed")};
  }
  if (section["policy"].exists()) {
    const Section entry = section.section("policy", {"kinds", "namespaces", "excludedNamespaces"});
    row.policy = {required_texts(entry, "kinds"), entry.texts("namespaces"),
                  entry.texts("excludedNamespaces")};
  }
  if (section["scrapes"].exists()) {
    const Section entry = section.section("scrapes", {"kind", "endpoints"});
    row.scrapes = {entry.choice("kind", {"Pod", "Service"}) == "Pod",
                   entry.required_text("endpoints")};
  }
  if (section["sidecar"].exists()) {
    row.sidecar =
        read_sidecar(section.section("sidecar", {"container", "namespaces", "pods", "exempt",
                                                 "injector", "endsFrom", "optOut"}));
  }
}

KindRow read_kind_row(const Section& section, const Strings& groups) {
  section.texts("source");
  KindRow row{.groups = section["group"].exists() ? read_groups(section, "group") : groups,
              .kinds = required_texts(section, "kind"),
              .filter = read_filter(section),
              .cluster_wide = section.flag("clusterWide"),
              .aggregated = section.flag("aggregated"),
              .creates_only_listed = section.flag("createsOnlyListed"),
              .owns_data = section.flag("ownsData"),
              .refuses_other_autoscalers = section.flag("refusesOtherAutoscalers"),
              .yields_to_autoscalers = section.flag("yieldsToAutoscalers"),
              .reloads_files = section.flag("reloadsFiles"),
              .restarts_others = section.flag("restartsOthers"),
              .internal = section.flag("internal"),
              .own_balancer = section.flag("ownBalancer"),
              .refuses_same_route = section.flag("refusesSameRoute"),
              .provided = section.texts("provided"),
              .controller_labels = section.texts("controllerLabels"),
              .public_registries = section.texts("publicRegistries"),
              .restart_annotations = section.texts("restartAnnotations"),
              .pod_template = section.text("podTemplate"),
              .borrows_pods = section.text("borrowsPods"),
              .hosts = section.text("hosts"),
              .host_matcher = section.text("hostMatcher"),
              .tls = section.text("tls"),
              .claims = section.texts("claims"),
              .protocols = section.texts("protocols")};
  if (row.groups.empty()) section.fail("this entry needs \"group\", or its ecosystem \"groups\"");
  read_lists(section, row);
  read_roles(section, row);
  return row;
}

}  // namespace
}  // namespace knowledge

Ecosystem read_ecosystem(const std::string& file, const Node& root) {
  const strict::Section section(file, root, "an ecosystem", {"name", "groups", "extends", "kinds"});
  const Strings keys = concat(
      {{"kind", "group", "source", "when", "unless", "clusterWide", "aggregated", "provided"},
       {"podTemplate", "borrowsPods", "restartAnnotations", "images", "sidecar", "references"},
       {"creates", "createsOnlyListed", "ownsData", "claims", "restrictions"},
       {"autoscaler", "refusesOtherAutoscalers", "yieldsToAutoscalers", "selects", "scrapes"},
       {"metadata", "internal", "ownBalancer", "refusesSameRoute", "controllerLabels"},
       {"reloadsFiles", "restartsOthers", "publicRegistries"},
       {"hosts", "hostMatcher", "tls", "protocols", "listeners", "policy"}});
  Ecosystem ecosystem{.name = section.required_text("name")};
  for (const strict::Section& row : section.sections("kinds", keys))
    ecosystem.kinds.push_back(knowledge::read_kind_row(row, section.texts("groups")));
  return ecosystem;
}

}  // namespace risk
