#include "analyzer/config/target_settings.h"

namespace risk {

void set_target(const TargetSettings& settings, Target& target) {
  if (!settings.kube_version.empty()) {
    target.kube_version = parse_kube_version(settings.kube_version);
  }
  target.api_versions = concat({target.api_versions, settings.api_versions});
  if (!settings.helm_version.empty()) {
    target.helm_major = settings.helm_version == "3" ? 3 : 4;
    target.method.reset();
  }
  if (settings.apply_method == "client") target.method = ApplyMethod::client;
  if (settings.apply_method == "server") target.method = ApplyMethod::server;
  if (settings.apply_method == "replace") target.method = ApplyMethod::replace;
}

}  // namespace risk
