#include "analyzer/check/remedy.h"

#include <algorithm>

namespace risk {

bool Remedy::is_destructive() const {
  return std::ranges::any_of(edits, &ClusterEdit::is_destructive);
}

Remedy deletion_of(const Id& id, const Text& consequence) {
  return {tell("Delete {}{}", id, consequence), {{ClusterEdit::Action::remove, id}}};
}

Remedy restart_of(const Id& workload) {
  return {tell("Restart {}", workload),
          {{ClusterEdit::Action::restart, workload}},
          Remedy::Phase::after_upgrade};
}

}  // namespace risk
