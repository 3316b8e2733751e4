#pragma once

#include "analyzer/pipeline/values/group_test.h"
#include "analyzer/pipeline/values/rendering.h"

namespace risk {

/// The keys whose value the old chart put into an object, and the new chart does not. It costs a
/// render only for a key whose text has vanished from one, to confirm that it came from the key.
std::vector<NarrowedKey> find_narrowed_keys(const Rendering& before, const Rendering& after,
                                            const std::vector<IgnoredKey>& ignored,
                                            RenderBudget& budget);

}  // namespace risk
