#include "analyzer/pipeline/snapshot/touched.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "analyzer/knowledge/program.h"
#include "analyzer/kube/api/apis.h"
#include "analyzer/kube/api/kind_rows.h"
#include "analyzer/kube/api/kinds.h"
#include "analyzer/kube/fields/image.h"
#include "analyzer/kube/fields/selector.h"
#include "analyzer/kube/schema/crd/definition.h"
#include "analyzer/model/workload.h"
#include "analyzer/pipeline/snapshot/mentions.h"
#include "analyzer/yaml/json.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

using Kind = SnapshotIndex::Kind;
using NumberSpan = std::span<const std::size_t>;

/// What a text has to contain to match the glob.
std::string_view literal_of(std::string_view glob) {
  std::string_view longest;
  for (const std::string_view part : split(glob, '*')) {
    const std::string_view plain = part.substr(0, part.find('?'));
    if (plain.size() > longest.size()) longest = plain;
  }
  return longest;
}

bool is_webhook_configuration(const Id& id) {
  return id.group == groups::admission && id.kind.ends_with("WebhookConfiguration");
}

/// Cluster-wide kinds that are numerous or large, and that matter only where something names them.
bool is_found_by_name(const Id& id) {
  return is_crd(id) || id.is("", "Namespace") || id.is("", "PersistentVolume") ||
         id.is(groups::rbac, "ClusterRoleBinding");
}

/// An object of either manifest, with its namespace resolved and `effective` as it is declared.
struct OwnObject {
  Object object;
  const Object* twin = nullptr;  ///< On the other side.
  bool is_old = false;

  /// Each new version of a chart changes the labels of every object.
  bool changes() const {
    const auto annotations = [](const Object& one) {
      return one.declared["metadata"]["annotations"];
    };
    return twin == nullptr || annotations(*twin) != annotations(object) ||
           twin->declared.without("metadata") != object.declared.without("metadata");
  }
};

class TouchedObjects {
 public:
  TouchedObjects(const SnapshotIndex& index, const Inputs& inputs, const Extensions& extensions)
      : index_(index), extensions_(extensions), is_taken_(index.size()) {
    list_own_objects(inputs);
  }

  SnapshotIndex::Numbers find(std::span<const Node> values) {
    if (std::ranges::any_of(own_, [&](const OwnObject& own) { return may_touch_anything(own); })) {
      taken_.resize(index_.size());
      std::iota(taken_.begin(), taken_.end(), 0);
      return taken_;
    }
    for (const std::string& ns : own_namespaces_) take_own_namespace(ns);
    for (const OwnObject& own : own_) take_for(own);
    for (const Node& tree : values) take_secrets_quoted_in(tree);
    take_shared_objects();
    take_named_objects();
    std::ranges::sort(taken_);
    return taken_;
  }

 private:
  bool lacks_namespace(const Id& id) const {
    const NumberSpan others = index_.of_kind(id.group, id.kind);
    return is_cluster_wide(id.group, id.kind, extensions_.knowledge)
        .value_or(others.empty() ? id.kind.starts_with("Cluster") && id.kind != "Cluster"
                                 : index_.id(others.front()).ns.empty());
  }

  void list_own_objects(const Inputs& inputs) {
    own_namespaces_.insert(inputs.target.ns);
    std::map<Id, std::size_t> old_places;
    const auto add = [&](const Object& declared, bool is_old) {
      Object& object = own_.emplace_back(OwnObject{declared, nullptr, is_old}).object;
      object.effective = object.declared;
      if (object.id.ns.empty()) object.id.ns = inputs.target.ns;
      own_namespaces_.insert(object.id.is("", "Namespace") ? object.id.name : object.id.ns);
      if (lacks_namespace(object.id)) object.id.ns.clear();
      own_ids_.insert(object.id);
      if (is_old) {
        old_places[object.id] = own_.size() - 1;
      } else if (const auto old = old_places.find(object.id); old != old_places.end()) {
        own_[old->second].twin = &object;
        own_.back().twin = &own_[old->second].object;
      }
    };
    for (const Object& object : inputs.old_side) add(object, true);
    for (const Object& object : inputs.new_side) add(object, false);
    for (const StoredRevision& revision : inputs.other_revisions) {
      for (const Object& object : revision.manifest) add(object, true);
    }
  }

  bool is_aggregated(const Object& role) const {
    const Node& labels = role.declared["metadata"]["labels"];
    const auto selects = [&](const Node& other) {
      return std::ranges::any_of(
          other["aggregationRule"]["clusterRoleSelectors"].items(),
          [&](const Node& selector) { return selector_matches(selector, labels); });
    };
    return std::ranges::any_of(
               labels.entries(),
               [](const Entry& label) { return contains(label.key, "aggregate"); }) ||
           std::ranges::any_of(
               index_.containing(Kind(groups::rbac, "ClusterRole"), "clusterRoleSelectors"),
               [&](std::size_t number) { return selects(index_.object(number).live); });
  }

  /// Classes, policies and the like are used without a word about the release.
  bool may_touch_anything(const OwnObject& own) const {
    const Id& id = own.object.id;
    if (id.is(groups::rbac, "ClusterRole"))
      return is_aggregated(own.object) && (own.changes() || !is_aggregated(*own.twin));
    if (!own.changes()) return false;
    if (is_crd(id)) return own.is_old && own.twin == nullptr;
    if (id.ns.empty()) return !is_found_by_name(id) && !is_webhook_configuration(id);
    return own.object.declared["spec"]["namespaceSelector"]["any"].boolean_or(false);
  }

  void take(std::size_t number) {
    if (is_taken_[number]) return;
    is_taken_[number] = true;
    taken_.push_back(number);
  }

  void take(NumberSpan numbers) {
    for (const std::size_t number : numbers) take(number);
  }

  void take_kinds(const auto& is_wanted) {
    for (const auto& entry : index_.kinds()) {
      if (is_wanted(entry.first)) take(entry.second);
    }
  }

  /// With the volumes, bindings and webhooks that belong to it.
  void take_namespace(const std::string& name) {
    const NumberSpan objects = index_.in_namespace(name);
    if (name.empty() || !whole_namespaces_.insert(name).second) return;
    take(objects);
    if (!objects.empty()) take_bindings_and_volumes(name);
  }

  void take_bindings_and_volumes(const std::string& word) {
    for (const std::size_t number : index_.mentioning(word)) {
      const Id& id = index_.id(number);
      if (id.ns.empty() || id.group == groups::rbac) take(number);
      if (id.group != groups::rbac || whole_namespaces_.contains(id.ns) || id.ns.empty()) continue;
      for (const std::size_t other : index_.in_namespace(id.ns)) {
        if (index_.id(other).is(groups::rbac, "Role")) take(other);
      }
    }
  }

  void take_namespaces_named_in(const Node& tree) {
    find_mentions(tree, [&](std::string_view word) { take_namespace(std::string(word)); });
  }

  void take_own_namespace(const std::string& name) {
    take_namespace(name);
    for (const std::size_t number : index_.mentioning(name)) {
      take(number);
      take_namespace(index_.id(number).ns);
      if (is_crd(index_.id(number))) take_group(index_.object(number).live["spec"]["group"].text());
    }
    for (const std::size_t number : index_.in_namespace(name)) take_if_own(number);
  }

  /// The cluster may hold what neither manifest says.
  void take_if_own(std::size_t number) {
    if (!own_ids_.contains(index_.id(number))) return;
    take(number);
    if (is_crd(index_.id(number))) return;
    take_namespaces_named_in(index_.object(number).live);
    take_secrets_quoted_in(index_.object(number).live);
  }

  void take_secrets_quoted_in(const Node& tree) {
    if (tree.is_scalar()) take(index_.secrets_quoted_in(tree.text()));
    for (const Node& item : tree.items()) take_secrets_quoted_in(item);
    for (const Entry& entry : tree.entries()) {
      if (entry.key != "managedFields") take_secrets_quoted_in(entry.value);
    }
  }

  void take_group(std::string_view group) {
    if (!whole_groups_.emplace(group).second) return;
    take_kinds([group](const Kind& kind) {
      return !is_built_in_group(kind.first) && (group == "*" || kind.first == group);
    });
  }

  void take_workloads_containing(std::string_view text) {
    for (const std::string_view kind : {"DaemonSet", "Deployment", "StatefulSet"})
      take(index_.containing(Kind("apps", kind), text));
  }

  void take_for(const OwnObject& own) {
    const Object& object = own.object;
    const Node& tree = object.declared;
    used_groups_.insert(object.id.group);
    // One of its kind shows whether the kind has namespaces.
    const NumberSpan others = index_.of_kind(object.id.group, object.id.kind);
    if (!others.empty() && !is_built_in_group(object.id.group)) take(others.back());
    if (is_crd(object.id)) {
      take_namespaces_named_in(tree["spec"]["conversion"]);
      return take_group(tree["spec"]["group"].text());
    }
    take_namespaces_named_in(tree);
    take_secrets_quoted_in(tree);
    named_.insert(make_id("", "PersistentVolume", "", tree["spec"]["volumeName"].text()));
    for (const std::string_view path : {"rules[].apiGroups[]", "webhooks[].rules[].apiGroups[]"}) {
      for (const Node& group : select(tree, path)) take_group(group.text());
    }
    if (object.id.group == groups::rbac) take_for_rights(own);
    if (object.id.is("", "Service")) take_address_holders(tree["spec"]);
    if (is_webhook_configuration(object.id)) take(index_.of_kind("", "Namespace"));
    if (own.changes() && routes_hosts({object.id.group, object.id.kind}) &&
        !std::exchange(has_routers_, true))
      take_kinds([&](const Kind& kind) { return routes_hosts(kind); });
    for (const KindRow* row : rows_about(object, extensions_.knowledge)) take_for_row(own, *row);
    if (const std::optional<Workload> workload = as_workload(object, extensions_)) {
      for (const Node& container : workload->containers()) take_for_image(container["image"]);
    }
  }

  void take_for_rights(const OwnObject& own) {
    const Id& id = own.object.id;
    // The role that is lost may be anyone's, and about any group.
    if (id.kind == "ClusterRoleBinding" && own.is_old && own.changes()) take_group("*");
    if (!id.kind.ends_with("Role")) return;
    for (const std::size_t number : index_.mentioning(role_mention(id.name))) {
      if (!id.ns.empty() && index_.id(number).ns != id.ns) continue;
      take(number);
      take_namespace(index_.id(number).ns);
      take_namespaces_named_in(index_.object(number).live);
    }
  }

  void take_address_holders(const Node& spec) {
    const Kind services("", "Service");
    if (!is_one_of(spec["clusterIP"].text(), {"", "None"}))
      take(index_.containing(services, spec["clusterIP"].text()));
    if (lookup(spec, "ports[].nodePort").exists() || spec["healthCheckNodePort"].exists())
      take(index_.containing(services, "odePort"));
  }

  bool routes_hosts(const Kind& kind) const {
    return kind == Kind(groups::networking, "Ingress") ||
           row_with(extensions_.knowledge.of_kind(kind.first, kind.second), &KindRow::hosts);
  }

  void take_for_row(const OwnObject& own, const KindRow& row) {
    for (const SelectionRow& selection : row.selects)
      take(index_.of_kind(own.object.id.group, selection.kind));
    for (const ReferenceRow& reference : row.references) {
      if (reference.beside_pods.empty()) continue;
      const Node labels = lookup(own.object.declared, reference.beside_pods);
      for (const Entry& label : labels.entries()) {
        for (const std::string_view kind : {"DaemonSet", "Deployment"}) {
          for (const std::size_t number :
               index_.containing(Kind("apps", kind), to_json(label.value)))
            take_namespace(index_.id(number).ns);
        }
      }
    }
    if (row.sidecar) {
      constexpr std::size_t enough_pods = 20;  // To show how the mesh injects it.
      const NumberSpan pods = index_.containing({"", "Pod"}, json_string(row.sidecar->container));
      take(pods.first(std::min(pods.size(), enough_pods)));
      if (!row.sidecar->injector.empty())
        take_workloads_containing(literal_of(row.sidecar->injector));
    }
  }

  void take_for_image(const Node& image) {
    const Program* program = extensions_.knowledge.program_in(parse_image(image.text()).repository);
    if (program == nullptr || !programs_.insert(program).second) return;
    for (const BreakRow& row : program->breaks) {
      take_kinds([&](const Kind& kind) {
        return row.objects && matches_any(row.objects->groups, kind.first) &&
               matches_any(row.objects->kinds, kind.second);
      });
    }
    for (const SkewRow& row : program->skews) {
      for (const std::string& glob : concat({row.images, row.follows}))
        take_workloads_containing(literal_of(glob));
    }
  }

  /// What acts on every namespace.
  void take_shared_objects() {
    for (const std::size_t number : index_.in_namespace("")) {
      const Id& id = index_.id(number);
      if (!is_found_by_name(id)) take(number);
      take_if_own(number);
      if (id.group != groups::admission || is_webhook_configuration(id)) continue;
      const Node& spec = index_.object(number).live["spec"];
      used_groups_.emplace(group_of(spec["paramKind"]["apiVersion"].text()));
      take_namespaces_named_in(spec["paramRef"]);
    }
    for (const std::string group : {"serviceaccounts", "authenticated"})
      take_bindings_and_volumes(group);
    for (const auto& [kind, numbers] : index_.kinds()) {
      for (const KindRow* row : extensions_.knowledge.of_kind(kind.first, kind.second)) {
        if (row->listeners || !row->selects.empty()) take(numbers);
        if (row->scrapes) take(index_.containing(kind, R"("any")"));
        if (!row->restarts_others) continue;
        if (row->filter.when.empty() || row->filter.when.front().values.empty()) {
          take(numbers);
          continue;
        }
        for (const std::string& glob : row->filter.when.front().values)
          take(index_.containing(kind, literal_of(glob)));
      }
    }
  }

  /// What the objects that are taken so far need, to be understood.
  void take_named_objects() {
    for (const std::size_t number : taken_) {
      const Id& id = index_.id(number);
      if (!is_built_in_group(id.group) && (!id.ns.empty() || own_ids_.contains(id)))
        used_groups_.insert(id.group);
      if (id.is("", "PersistentVolumeClaim")) {
        const Node& volume = index_.object(number).live["spec"]["volumeName"];
        named_.insert(make_id("", "PersistentVolume", "", volume.text()));
      }
    }
    for (const std::size_t number : index_.of_kind(groups::extensions, crd_kind)) {
      const std::string& name = index_.id(number).name;
      if (used_groups_.contains(name.substr(name.find('.') + 1))) take(number);
    }
    take_called_services();
    std::set<std::string_view> namespaces(whole_namespaces_.begin(), whole_namespaces_.end());
    for (const std::size_t number : taken_) namespaces.insert(index_.id(number).ns);
    for (const std::size_t number : index_.of_kind("", "Namespace")) {
      if (namespaces.contains(index_.id(number).name)) take(number);
    }
    for (const std::size_t number : index_.of_kind("", "PersistentVolume")) {
      if (named_.contains(index_.id(number))) take(number);
    }
  }

  /// Those that the API server calls. Without one, its webhook would seem to be down.
  void take_called_services() {
    std::set<std::string> namespaces;
    for (const std::size_t number : taken_) {
      if (!is_one_of(index_.id(number).group,
                     {groups::admission, groups::extensions, "apiregistration.k8s.io"}))
        continue;
      for (const std::string_view path : {"webhooks[].clientConfig.service", "spec.service",
                                          "spec.conversion.webhook.clientConfig.service"}) {
        for (const Node& service : select(index_.object(number).live, path))
          namespaces.emplace(service["namespace"].text());
      }
    }
    for (const std::string& name : namespaces) {
      for (const std::size_t number : index_.in_namespace(name)) {
        const Id& id = index_.id(number);
        if (id.is("", "Service") || (id.group == "apps" && id.kind != "ReplicaSet")) take(number);
      }
    }
  }

  const SnapshotIndex& index_;
  const Extensions& extensions_;
  std::deque<OwnObject> own_;
  std::set<Id> own_ids_;
  std::set<std::string> own_namespaces_;

  std::vector<bool> is_taken_;
  SnapshotIndex::Numbers taken_;
  std::set<std::string> whole_namespaces_;
  std::set<std::string> whole_groups_;
  std::set<const Program*> programs_;
  bool has_routers_ = false;
  std::set<std::string> used_groups_;  ///< Their CRDs are needed.
  std::set<Id> named_;
};

}  // namespace

SnapshotIndex::Numbers touched_objects(const SnapshotIndex& index, const Inputs& inputs,
                                       std::span<const Node> values, const Extensions& extensions) {
  return TouchedObjects(index, inputs, extensions).find(values);
}

}  // namespace risk
