#pragma once

#include "analyzer/source/releases/inventory.h"

namespace risk::repo {

/// A release for each Application, and for each that an ApplicationSet generates.
std::vector<ReleaseSpec> argocd_releases(const Revision& revision, const Inventory& inventory);

/// Spells Argo CD's hooks, and Jobs that it replaces by force, as the Helm hooks that they amount
/// to.
std::string with_argocd_hooks(const Source& manifest);

}  // namespace risk::repo
