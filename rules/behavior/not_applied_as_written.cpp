#include <algorithm>
#include <map>
#include <set>

#include "analyzer/check/rule.h"
#include "analyzer/kube/fields/service.h"
#include "analyzer/kube/schema/list_items.h"
#include "analyzer/model/apply/adoption.h"
#include "analyzer/yaml/path.h"

namespace risk::rules::behavior::not_applied_as_written {
namespace {

/// One object that Helm updates, as normalized trees.
struct Update {
  const Object& object;
  const Node& old;
  const Node& written;
};

void check_account(const Upgrade& upgrade, const Update& update, Findings& findings) {
  const Workload* workload = upgrade.after().workload(update.object.id);
  if (workload == nullptr) return;
  const std::string path = key_path(path_to(update.object.effective, workload->spec()).value_or(""),
                                    "serviceAccountName");
  const Node before = lookup(update.old, path);
  const Node written = lookup(update.written, path);
  const std::string_view wanted = written.text_or("default");
  const std::string_view held = workload->spec()["serviceAccountName"].text_or("default");
  if (before == written || held == wanted || held != before.text()) return;
  findings.push_back(
      {.subject = update.object.id,
       .path = path,
       .key = "account",
       .message = tell("{} stays on account {}, although the manifest no longer names it",
                       update.object.id, as_name(held)),
       .impact =
           tell("The server copies the name between serviceAccount and serviceAccountName, so "
                "the pods do not move to account {}",
                as_name(wanted)),
       .related = {workload->account()},
       .fix = tell("State `serviceAccountName: {}`.", as_name(wanted)),
       .cause = workload->account()});
}

void check_headless(const Update& update, Findings& findings) {
  if (!is_headless(update.old["spec"]) || is_headless(update.written["spec"]) ||
      !is_headless(update.object.effective["spec"]))
    return;
  findings.push_back(
      {.subject = update.object.id,
       .at = update.old["spec"]["clusterIP"],
       .message =
           tell("{} stays headless, although `clusterIP: None` is dropped", update.object.id),
       .impact = "It gets no cluster IP, so its clients still connect straight to pods",
       .fix = "Delete the Service before the upgrade, or give the new one another name.",
       .remedies = {deletion_of(update.object.id)}});
}

void check_secret_keys(const Update& update, Findings& findings) {
  Strings kept;
  for (const Entry& entry : update.old["data"].entries()) {
    if (!update.written["data"][entry.key].exists() &&
        update.object.effective["data"][entry.key].exists()) {
      kept.push_back(entry.key);
    }
  }
  if (kept.empty()) return;
  findings.push_back({.subject = update.object.id,
                      .path = "stringData",
                      .severity = Severity::note,
                      .message = tell("{} keeps {}, which the manifest drops", update.object.id,
                                      listed_names(kept, 6)),
                      .impact = "A key that leaves stringData stays in the Secret, and readable",
                      .fix = "Write the Secret with `data`, whose keys an upgrade does remove."});
}

/// Of items with one key, such as an env name, the last counts.
std::map<std::string, Node> last_by_key(const Node& list, const Schema& schema) {
  std::map<std::string, Node> items;
  for (const Node& item : list.items()) items[describe_key(apply_key_of(item, schema))] = item;
  return items;
}

bool repeats_patch_key(const Node& list, const Schema& schema) {
  std::set<std::uint64_t> keys;
  for (const Node& item : list.items()) keys.insert(item[schema.patch_key()].hash());
  return keys.size() < list.items().size();
}

void check_twins(const Object& object, const Node& written, const Node& held, const Schema& schema,
                 Findings& findings) {
  std::map<std::string, Node> applied = last_by_key(held, schema);
  for (const auto& [key, item] : last_by_key(written, schema)) {
    const Node& result = applied[key];
    const bool as_written = std::ranges::all_of(
        item.entries(), [&](const Entry& entry) { return result[entry.key] == entry.value; });
    if (as_written) continue;
    const std::string path = path_to(object.effective, held).value_or("a list");
    const bool informs_only = item["containerPort"].exists() && !item["hostPort"].exists();
    findings.push_back(
        {.subject = object.id,
         .at = item,
         .key = path + key,
         .severity = informs_only ? Severity::note : Severity::warning,
         .message = tell("{} ends up {} the item with {} in {}", object.id,
                         result.exists() ? Text("with other values for") : "without", as_value(key),
                         as_name(path)),
         .impact =
             tell("Client-side apply mixes up items with the same {}", as_name(schema.patch_key())),
         .fix = "Apply server-side, with Helm 4's --server-side=true, or correct the list in the "
                "cluster after the upgrade.",
         .cause = object.id});
  }
}

void check_lists(const Object& object, const Node& old, const Node& written, const Node& held,
                 const Schema& schema, Findings& findings) {
  if (old == written || written == held || schema.type() == Schema::Type::any) return;
  for (const auto& [key, value] : written.entries()) {
    check_lists(object, old[key], value, held[key], schema[key], findings);
  }
  const std::string_view key = schema.patch_key();
  if (key.empty()) return;
  if (repeats_patch_key(old, schema) || repeats_patch_key(written, schema)) {
    check_twins(object, written, held, schema, findings);
    return;
  }
  for (const Node& item : written.items()) {
    check_lists(object, old.item_with(key, item[key].text()), item,
                held.item_with(key, item[key].text()), schema.item(), findings);
  }
}

void check_copies(const Upgrade& upgrade, Findings& findings) {
  std::set<Id> seen;
  for (const Object& copy : upgrade.sides().old_side.shadowed) seen.insert(copy.id);
  for (const Object& copy : upgrade.sides().new_side.shadowed) {
    const Object* last = upgrade.sides().new_side.find(copy.id);
    if (copy.lifecycle != Lifecycle::managed || last->declared == copy.declared ||
        !seen.insert(copy.id).second)
      continue;
    findings.push_back({.subject = copy.id,
                        .key = "copies",
                        .message = tell("{} is rendered twice, with different content", copy.id),
                        .impact = "The last copy overwrites the first",
                        .fix = "Render the object once, or give each copy its own name."});
  }
}

void check_adoption(const Upgrade& upgrade, const Write& write, Findings& findings) {
  const Strings paths = fields_unapplied_by_adoption(upgrade, write);
  if (paths.empty()) return;
  findings.push_back(
      {.subject = write.object.id,
       .path = paths.front(),
       .key = "adoption",
       .message = tell("{} is adopted as it stands, without the manifest's {}", write.object.id,
                       listed_names(paths)),
       .impact = "Helm sends a custom resource only what differs between two of its manifests, so "
                 "later upgrades leave the difference too",
       .fix = "Bring the object in line with `kubectl apply` first, or apply server-side, with "
              "Helm 4's --server-side=true."});
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Write& write : upgrade.writes()) {
    const Object& object = write.object;
    check_adoption(upgrade, write, findings);
    if (write.previous == nullptr || write.current == nullptr || !write.applied.failures.empty() ||
        write.previous->declared == object.declared) {
      continue;
    }
    const Update update{object, write.previous->effective,
                        upgrade.sides().new_side.find(object.id)->effective};
    check_account(upgrade, update, findings);
    if (object.id.is("", "Service")) check_headless(update, findings);
    if (object.id.is("", "Secret")) check_secret_keys(update, findings);
    if (upgrade.method_for(object.id) == ApplyMethod::client) {
      check_lists(object, update.old, update.written, object.effective,
                  Schema::of(object.api_version, object.id.kind), findings);
    }
  }
  check_copies(upgrade, findings);
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "behavior/not-applied-as-written",
    .severity = Severity::warning,
    .evidence = Evidence::apply_method,
    .summary =
        "The upgrade is accepted, but what the cluster then holds differs from the manifest.",
    .fix = "Check the object in the cluster after the upgrade, and correct it there.",
    .many = "{} objects will not be as the manifest states",
    .check = check};
}  // namespace risk::rules::behavior::not_applied_as_written
