#pragma once

#include "analyzer/pipeline/render.h"

namespace risk {

/// Whether Helm would store another manifest: noise, hooks, spelling and a chart's comments count.
bool manifests_differ(const Renders& renders, const Inputs& inputs);

}  // namespace risk
