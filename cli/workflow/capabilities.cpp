#include "cli/workflow/capabilities.h"

namespace risk::cli {

Strings capability_flags(const Target& target, const Snapshot& live) {
  Strings flags = {"--namespace=" + target.ns, "--api-versions=" + join(live.api_versions, ",")};
  if (const auto version = target.kube_version ? target.kube_version : live.kube_version) {
    flags.push_back(say("--kube-version=1.{}.{}", version->minor, version->patch.value_or(0)));
  }
  return flags;
}

}  // namespace risk::cli
