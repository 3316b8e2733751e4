#include "analyzer/describe/changes.h"

#include <algorithm>
#include <tuple>

#include "analyzer/assess/locate.h"
#include "analyzer/base/names.h"
#include "analyzer/base/parallel.h"
#include "analyzer/describe/object_diff.h"
#include "analyzer/describe/restart_reasons.h"
#include "analyzer/model/custom/crds.h"
#include "analyzer/model/revisions.h"
#include "analyzer/redact/shown_objects.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

constexpr Names<Lifecycle, 5> lifecycle_names{{"managed", "hook", "test", "crds", "outside"}};

report::Change change_of(report::Action action, const Object& object) {
  return {.action = action,
          .object = name_of(object),
          .lifecycle = lifecycle_names.of(object.lifecycle),
          .location = location_of(object)};
}

/// The name and the namespace are the object's identity, which the change states itself.
Reading reading_of(const Node& written, const Node& meaning) {
  const auto anonymous = [](const Node& tree) {
    return tree.with(
        "metadata", tree["metadata"].without("name").without("namespace").without("managedFields"));
  };
  return {anonymous(written), anonymous(meaning)};
}

class ChangeLister {
 public:
  ChangeLister(const Upgrade& upgrade, const FieldFilter& filter,
               std::optional<std::size_t> context)
      : upgrade_(upgrade),
        sides_(upgrade.sides()),
        crds_(upgrade.after().derived<CrdIndex>()),
        filter_(filter),
        context_(context) {}

  void run(report::Release& release) {
    add_new_side();
    for (const Object& object : sides_.old_side.objects) {
      if (sides_.new_side.find(sides_.later_id(object.id)) != nullptr) continue;
      const bool stays =
          object.lifecycle == Lifecycle::crds ||
          (object.lifecycle == Lifecycle::managed && upgrade_.after().find(object.id) != nullptr);
      add_whole(stays ? report::Action::kept : report::Action::removed, object);
    }
    add_shadowed_hooks();
    std::stable_sort(changes_.begin(), changes_.end(),
                     [](const report::Change& a, const report::Change& b) {
                       return std::tie(a.object.kind, a.object.ns, a.object.name) <
                              std::tie(b.object.kind, b.object.ns, b.object.name);
                     });
    release.changes = std::move(changes_);
    release.diffs = std::move(diffs_);
  }

 private:
  /// Masking changed files is slow, so each object has a lister of its own, on any thread.
  void add_new_side() {
    const std::vector<Object>& objects = sides_.new_side.objects;
    std::vector<ChangeLister> listers(objects.size(), *this);
    const auto add_one = [&](std::size_t i) {
      listers[i].add(sides_.old_side.find(sides_.former_id(objects[i].id)), objects[i]);
    };
    parallel_for(objects.size(), add_one);
    for (ChangeLister& lister : listers) {
      std::ranges::move(lister.changes_, std::back_inserter(changes_));
      std::ranges::move(lister.diffs_, std::back_inserter(diffs_));
    }
  }

  void add_whole(report::Action action, const Object& object) {
    changes_.push_back(change_of(action, object));
    if (context_) changes_.back().content = ShownPlace(filter_, object.id).show(object.declared);
  }

  void add(const Object* before, const Object& after) {
    const bool is_managed = after.lifecycle == Lifecycle::managed;
    const Object* live = before != nullptr ? upgrade_.before().find(before->id) : nullptr;
    const bool was_lost =
        before != nullptr && before->lifecycle == Lifecycle::managed && is_managed &&
        (live == nullptr || (live->is_remnant && before->declared == after.declared));
    if (before == nullptr || (was_lost && before->id == after.id)) {
      add_whole(report::Action::added, after);
      return;
    }
    report::Change change = change_of(
        before->id == after.id ? report::Action::changed : report::Action::renamed, after);
    if (before->id != after.id) change.from = name_of(*before);
    std::vector<FieldChange> fields;
    if (before->declared != after.declared) {
      fields = diff_object(after.id, reading_of(before->declared, before->effective),
                           reading_of(after.declared, after.effective), filter_.extensions,
                           crds_.schema_of(after));
      if (context_) {
        diffs_.push_back(
            {name_of(after), name_of(*before), diff_as_yaml(*before, after, filter_, *context_)});
      }
    }
    for (const FieldChange& field : fields) change.fields.push_back(filter_.show(after.id, field));
    if (is_managed && !change.from) add_drift(after.id, fields, change);
    change.restarts_pods = is_managed && upgrade_.restarts(after.id);
    if (change.restarts_pods)
      change.restart_reasons = change.from ? Strings{"replaced"} : restart_reasons(fields);
    if (change.from || !change.fields.empty() || before->lifecycle != after.lifecycle)
      changes_.push_back(std::move(change));
  }

  /// Live edits that the upgrade overwrites although the chart does not change them.
  void add_drift(const Id& id, std::vector<FieldChange>& fields, report::Change& change) const {
    const Object* live = upgrade_.before().find(id);
    const Object* result = upgrade_.after().find(id);
    if (live == nullptr || result == nullptr || !live->live.exists() ||
        live->effective == result->effective)
      return;
    const std::size_t declared = fields.size();
    for (FieldChange& field : diff_object(id, reading_of(live->effective, live->effective),
                                          reading_of(result->effective, result->effective),
                                          filter_.extensions, crds_.schema_of(*result))) {
      const auto overlaps = [&](const FieldChange& other) {
        const std::string path = replace_all(other.path, "stringData", "data");
        const bool mirrors = path == "spec.clusterIP" && path_within("spec.clusterIPs", field.path);
        return mirrors || path_within(field.path, path) || path_within(path, field.path);
      };
      if (std::any_of(fields.begin(), fields.begin() + static_cast<std::ptrdiff_t>(declared),
                      overlaps))
        continue;
      if (!differs_from_manifest(id, field)) continue;
      change.fields.push_back(filter_.show(id, field));
      change.fields.back().drift = !is_of_other_revision(sides_, id, field.path, field.old_value);
      fields.push_back(std::move(field));
    }
  }

  /// False for what merely follows from a declared change, such as a default.
  bool differs_from_manifest(const Id& id, const FieldChange& field) const {
    const Object* old_object = sides_.old_side.find(id);
    if (old_object == nullptr || lookup(old_object->effective, field.path) != field.old_value)
      return true;
    const Object* new_object = sides_.new_side.find(id);
    return field.old_value.is_missing() &&
           (new_object == nullptr || !lookup(new_object->effective, field.path).exists());
  }

  /// A hook may share its name with an ordinary object, or with a hook for another event.
  void add_shadowed_hooks() {
    std::multimap<Id, const Object*> former;
    for (const Object& object : sides_.old_side.shadowed) {
      if (object.lifecycle == Lifecycle::hook) former.emplace(object.id, &object);
    }
    for (const Object& object : sides_.new_side.shadowed) {
      if (object.lifecycle != Lifecycle::hook) continue;
      const auto found = former.lower_bound(object.id);
      const bool is_new = found == former.end() || found->first != object.id;
      add(is_new ? nullptr : former.extract(found).mapped(), object);
    }
    for (const auto& [id, object] : former) add_whole(report::Action::removed, *object);
  }

  const Upgrade& upgrade_;
  const Sides& sides_;
  const CrdIndex& crds_;
  const FieldFilter& filter_;
  std::optional<std::size_t> context_;
  std::vector<report::Change> changes_;
  std::vector<report::ObjectDiff> diffs_;
};

}  // namespace

void list_changes(const Upgrade& upgrade, const FieldFilter& filter,
                  std::optional<std::size_t> context, report::Release& release) {
  ChangeLister(upgrade, filter, context).run(release);
}

}  // namespace risk
