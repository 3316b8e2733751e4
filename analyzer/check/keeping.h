#pragma once

#include "analyzer/check/remedy.h"
#include "analyzer/check/text.h"
#include "analyzer/model/upgrade.h"

namespace risk {

// How an object is spared from deletion, in the terms of the upgrade's engine.

inline bool is_kept(const Upgrade& upgrade, const Object& object) {
  const Target plain{.engine = &upgrade.engine()};
  return upgrade.engine().pruning_of(object, nullptr, plain) == Pruning::never;
}

/// "helm.sh/resource-policy: keep".
inline Text keep_annotation(const Upgrade& upgrade) {
  const auto [key, value] = upgrade.engine().keep_annotation(upgrade.setting().target);
  return tell("{}: {}", as_name(key), as_name(value));
}

inline Remedy keep_remedy(const Upgrade& upgrade, const Id& id) {
  const auto [key, value] = upgrade.engine().keep_annotation(upgrade.setting().target);
  return {tell("Annotate {}, so that {} keeps it", id, upgrade.engine()),
          {{.action = ClusterEdit::Action::annotate,
            .object = id,
            .pairs = {{std::string(key), std::string(value)}}}}};
}

}  // namespace risk
