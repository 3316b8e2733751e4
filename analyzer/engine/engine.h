#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analyzer/engine/target.h"
#include "analyzer/kube/object.h"

namespace risk {

/// What an engine has to put in order.
struct Work {
  const Target& target;
  ApplyMethod method;
  bool is_install = false;
  std::vector<const Object*> applied;  ///< Managed objects, and those of `crds/` that it sends.
  std::vector<const Object*> hooks;    ///< All of the new manifest, whether they run or not.
  std::vector<const Object*> pruned;   ///< As they are in the cluster.
};

/// One thing that an engine does to the cluster.
struct Task {
  enum class Verb { apply, prune, run_hook, remove_hook };

  Verb verb;
  const Object* object;
  /// Counts up. A task that fails does not stop the others of its wave, but no later wave starts.
  int wave = 0;
};

struct HookPolicy {
  bool runs_before_install = false;
  bool runs_after_install = false;
  bool runs_on_upgrade = false;
  bool is_recreated = false;      ///< An object of its name is deleted before it is created.
  bool outlives_its_run = false;  ///< It is still there once it has succeeded.

  bool runs_on_install() const { return runs_before_install || runs_after_install; }
};

/// When an engine deletes an object and creates it again, in place of an update.
enum class Recreation { never, if_immutable, always };

struct Annotation {
  std::string_view key;
  std::string_view value;
};

/// A label or annotation by which an engine may mark each object as its own.
struct TrackingKey {
  std::string_view section;  ///< "labels" or "annotations".
  std::string_view key;
};

/// The program that takes a cluster from one manifest to the next. Rules read the tasks that it
/// schedules and ask it these questions; they never test which engine it is.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual std::string_view name() const = 0;
  /// Turns on the options that differ from those of a plain `helm upgrade`.
  virtual void set_defaults(Target& target) const = 0;
  /// Whether it keeps the release in a Secret, and looks up every kind before it applies anything.
  virtual bool stores_release() const = 0;
  /// Whether a create that fails also stops the rest of its own wave.
  virtual bool stops_at_failed_create() const = 0;

  /// Whether a chart's `lookup` finds the objects of the cluster.
  virtual bool has_lookup() const { return true; }
  /// Whether it fails on an option that does not fit the apply method, rather than ignore it.
  virtual bool refuses_unfit_options() const { return false; }
  /// Whether its client-side apply copies each object into an annotation, as kubectl's does.
  virtual bool saves_last_applied() const { return false; }
  /// Beside Helm's marks of ownership.
  virtual std::vector<TrackingKey> tracking_keys() const { return {}; }

  /// For one object, which may ask for another method than the release's. `current` is the object
  /// in the cluster; null if it is created.
  virtual ApplyMethod method_for(const Object& /*desired*/, const Object* /*current*/,
                                 ApplyMethod of_release) const {
    return of_release;
  }
  /// Whether it writes to an object that is there already.
  virtual bool updates(const Object& /*desired*/, const Object& /*current*/) const { return true; }
  virtual Recreation recreation_of(const Object& /*desired*/, const Object& /*current*/,
                                   const Target& /*target*/) const {
    return Recreation::never;
  }

  virtual Lifecycle lifecycle_of(const Object& rendered) const = 0;
  virtual HookPolicy hook_policy(const Object& hook) const = 0;

  /// For a live object that the new manifest does not manage. `successor` is what that has under
  /// the same id, such as a hook; else null.
  virtual Pruning pruning_of(const Object& live, const Object* successor,
                             const Target& target) const = 0;
  /// What spares an object from this operation's deletions.
  virtual Annotation keep_annotation(const Target& target) const = 0;

  virtual std::vector<Task> schedule(const Work& work) const = 0;
};

void use_engine(const Engine& engine, Target& target);

/// Whether a comma-separated annotation lists the word, in any letter case.
bool annotation_lists(const Node& object, std::string_view key, std::string_view word);

}  // namespace risk
