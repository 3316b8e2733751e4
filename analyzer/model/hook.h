#pragma once

#include <cstdint>
#include <string_view>

#include "analyzer/kube/object.h"

namespace risk {

/// Whether a hook's annotation lists the event, such as "pre-upgrade".
bool runs_on(const Object& hook, std::string_view event);
/// With no annotation, the policy is "before-hook-creation".
bool has_delete_policy(const Object& hook, std::string_view policy);
/// Whether it is still there once it has succeeded. Helm never deletes a CRD.
bool outlives_its_run(const Object& hook);
/// Helm's order within one event: weight, then name, then kind.
bool hook_runs_before(const Object& first, const Object& second);

}  // namespace risk
