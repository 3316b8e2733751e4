#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/kube/immutable/immutable.h"
#include "analyzer/kube/schema/list_items.h"
#include "analyzer/model/apply/field_set.h"
#include "analyzer/model/custom/crds.h"
#include "analyzer/model/pods/scaling.h"
#include "analyzer/model/revisions.h"
#include "analyzer/yaml/path.h"

namespace risk::rules::behavior::live_change_reverted {
namespace {

/// One place in the four trees of an object.
struct FieldVersions {
  Node stated;  ///< In the new manifest, as written.
  Node old;     ///< In the old manifest.
  Node live;
  Node result;
  Schema schema;  ///< Known only for a custom resource.

  FieldVersions operator[](std::string_view key) const {
    return {stated[key], old[key], live[key], result[key], schema[key]};
  }
  FieldVersions item(std::size_t index) const {
    const std::string_view name = stated.item(index)["name"].text();
    const auto pick = [&](const Node& list) {
      if (is_keyed_list(schema)) return same_item(list, stated.item(index), schema);
      return name.empty() ? list.item(index) : list.item_with("name", name);
    };
    return {stated.item(index), pick(old), pick(live), pick(result), schema.item()};
  }
  /// Whether the upgrade removes an item that was added in the cluster, or restores one.
  bool reverts_items() const {
    const auto has = [&](const Node& list, const Node& one) {
      return same_item(list, one, schema).exists();
    };
    return std::ranges::any_of(
               live.items(),
               [&](const Node& one) { return !has(old, one) && !has(result, one); }) ||
           std::ranges::any_of(
               old.items(), [&](const Node& one) { return !has(live, one) && has(result, one); });
  }
  /// Whether the items of the four lists can be matched one by one.
  bool has_matching_items() const {
    if (is_keyed_list(schema)) return !reverts_items();
    if (!stated.item(0).is_map()) return false;
    return stated.item(0)["name"].exists() ||
           (old.size() == live.size() && live.size() == result.size());
  }
};

struct Reverted {
  std::string path;
  FieldVersions place;
};

void find_reverted(const FieldVersions& place, const std::string& path,
                   std::vector<Reverted>& into) {
  if (!place.live.exists() || place.live == place.old || place.live == place.result) return;
  // Outside a pod template, what the old manifest left open may have been assigned by the server.
  if (!place.old.exists() && !path_within("spec.template.spec", path)) return;
  if (place.stated.is_map()) {
    for (const Entry& entry : place.stated.entries()) {
      // A bundle is filled in by a controller, and has a rule of its own.
      if (entry.key == "caBundle" ||
          (path.empty() && is_one_of(entry.key, {"status", "apiVersion"})))
        continue;
      find_reverted(place[entry.key], key_path(path, entry.key), into);
    }
  } else if (place.has_matching_items()) {
    for (std::size_t index = 0; index < place.stated.size(); ++index) {
      find_reverted(place.item(index), item_path(path, place.stated.item(index), index), into);
    }
  } else if (place.stated.exists()) {
    into.push_back({path, place});
  }
}

/// What another manager owns, and a replace drops since neither manifest has it.
void find_dropped(const FieldSet& owned, const FieldVersions& place, const std::string& path,
                  Strings& into) {
  if (!place.live.exists() || place.live == place.result) return;
  if (!place.old.exists() && !place.result.exists() &&
      (owned.is_leaf() || !owned.key.is_missing())) {
    into.push_back(path);
    return;
  }
  for (const auto& [key, below] : owned.fields) {
    // Controllers put their labels and annotations back, and a bundle has a rule of its own.
    if (!is_one_of(key, {"metadata", "status", "caBundle"}))
      find_dropped(below, place[key], key_path(path, key), into);
  }
  for (std::size_t index = 0; index < place.live.items().size(); ++index) {
    const Node& item = place.live.item(index);
    const FieldSet& below = owned.item(apply_key_of(item, place.schema));
    if (below.empty()) continue;
    const auto pick = [&](const Node& list) { return same_item(list, item, place.schema); };
    find_dropped(below, {{}, pick(place.old), item, pick(place.result), place.schema.item()},
                 item_path(path, item, index), into);
  }
}

Strings dropped_by_replace(const Write& write, const Schema& custom, const Setting& setting) {
  const Update update{write.object.id, write.current->effective, write.object.effective,
                      setting.version};
  if (!frozen_changes(update, setting.extensions).empty()) return {};  // The replace is refused.
  FieldSet owned;
  for (const Node& entry : write.current->live["metadata"]["managedFields"].items()) {
    if (!is_release_manager(entry) && entry["manager"].text() != "kube-controller-manager")
      owned.add_managed(entry["fieldsV1"]);
  }
  if (owned.empty()) return {};
  const Schema schema =
      custom.is_custom() ? custom : Schema::of(write.object.api_version, write.object.id.kind);
  Strings paths;
  find_dropped(
      owned,
      {{}, write.previous->effective, write.current->effective, write.object.effective, schema}, "",
      paths);
  return paths;
}

/// What the new manifest states, without what others are meant to change.
Node stated_fields(const Upgrade& upgrade, const Write& write) {
  Node stated = write.object.declared;
  if (stated["aggregationRule"].exists()) return stated.without("rules");
  if (write.object.id.is("", "Secret")) {
    const Node& data = upgrade.sides().new_side.find(write.object.id)->effective["data"];
    // An offline render makes up passwords, which then differ from the live ones too.
    const bool trusted =
        upgrade.setting().target.faithful_secrets || data == write.previous->effective["data"];
    return stated.without("stringData").with("data", trusted ? data : Node());
  }
  const Node& live_count = write.current->effective["spec"]["replicas"];
  const bool falls =
      live_count.integer_or(0) > write.object.effective["spec"]["replicas"].integer_or(0);
  if (upgrade.after().workload(write.object.id) &&
      (falls || autoscaler_of(upgrade.before(), write.object.id))) {
    return stated.with("spec", stated["spec"].without("replicas"));
  }
  return stated;
}

/// Only a number or a switch is certain to be short, and no credential.
Text impact_of(const FieldVersions& place) {
  if (place.live.is_number() || place.live.is_boolean()) {
    return tell("The live value {} becomes {}, which undoes whatever it was set for", place.live,
                place.result);
  }
  return "The chart's value replaces the live one, which undoes whatever it was set for";
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Write& write : upgrade.writes()) {
    if (write.previous == nullptr || write.current == nullptr || !write.current->live.exists())
      continue;
    if (!write.applied.failures.empty()) continue;
    const Schema schema = upgrade.after().derived<CrdIndex>().schema_of(write.object);
    const Strings dropped = upgrade.method_for(write.object.id) == ApplyMethod::replace
                                ? dropped_by_replace(write, schema, upgrade.setting())
                                : Strings();
    if (!dropped.empty()) {
      findings.push_back(
          {.subject = write.object.id,
           .path = dropped.front(),
           .key = "dropped",
           .message =
               tell("{} is replaced whole, which drops {}", write.object.id, listed_names(dropped)),
           .impact = "That was set in the cluster, and is lost unless a controller sets it again",
           .fix = "Put it in the values, or have the object patched rather than replaced.",
           .superseded_by = {write.object.id}});
    }
    std::vector<Reverted> reverted;
    find_reverted({stated_fields(upgrade, write), write.previous->effective,
                   write.current->effective, write.object.effective, schema},
                  "", reverted);
    std::erase_if(reverted, [&](const Reverted& field) {
      return is_of_other_revision(upgrade.sides(), write.object.id, field.path, field.place.live);
    });
    if (reverted.empty()) continue;
    Strings paths;
    for (const Reverted& field : reverted) paths.push_back(field.path);
    findings.push_back(
        {.subject = write.object.id,
         .path = paths.front(),
         .message = tell("{} was changed in the cluster, and the upgrade overwrites {}",
                         write.object.id, listed_names(paths)),
         .impact = impact_of(reverted.front().place)});
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "behavior/live-change-reverted",
                       .severity = Severity::warning,
                       .evidence = Evidence::apply_method,
                       .summary =
                           "The upgrade overwrites a value that was changed in the cluster by hand "
                           "or by a controller.",
                       .fix = "Put the live value in the values, if it is still needed.",
                       .many = "The upgrade overwrites live changes to {} objects",
                       .check = check};

}  // namespace risk::rules::behavior::live_change_reverted
