#pragma once

#include "analyzer/engine/engine.h"

namespace risk {

constexpr std::string_view hook_weight_annotation = "helm.sh/hook-weight";
constexpr std::string_view hook_policy_annotation = "helm.sh/hook-delete-policy";
constexpr Annotation helm_keep{"helm.sh/resource-policy", "keep"};

/// `helm upgrade`, after pkg/action/upgrade.go and hooks.go. A rollback and Flux build on it.
class HelmEngine : public Engine {
 public:
  std::string_view name() const override { return "Helm"; }
  void set_defaults(Target& /*target*/) const override {}
  bool stores_release() const override { return true; }
  bool stops_at_failed_create() const override { return true; }
  bool refuses_unfit_options() const override { return true; }

  Lifecycle lifecycle_of(const Object& rendered) const override { return rendered.lifecycle; }
  HookPolicy hook_policy(const Object& hook) const override;

  Pruning pruning_of(const Object& live, const Object* successor,
                     const Target& target) const override;
  Annotation keep_annotation(const Target& /*target*/) const override { return helm_keep; }

  std::vector<Task> schedule(const Work& work) const override;

 private:
  /// What follows "pre-" and "post-" in the events of the hooks that run.
  virtual std::string_view hook_event(const Work& work) const;
};

}  // namespace risk
