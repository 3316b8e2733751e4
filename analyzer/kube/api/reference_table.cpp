#include "analyzer/kube/api/reference_table.h"

#include <map>

#include "analyzer/kube/id.h"

namespace risk {
namespace {

using ReferenceRows = std::vector<ReferenceRow>;

ReferenceRow secret(const char* path, Use use, const char* field = "name") {
  return {path, "", "Secret", use, field};
}

ReferenceRow config_map(const char* path, Use use) { return {path, "", "ConfigMap", use}; }

ReferenceRow service(const char* path, const char* field = "name") {
  return {path, "", "Service", Use::backend, field};
}

ReferenceRow storage_class(const char* path) {
  return {path, std::string(groups::storage), "StorageClass", Use::storage_class};
}

ReferenceRows ingress_rows() {
  return {service("spec.defaultBackend.service"),
          service("spec.rules[].http.paths[].backend.service"),
          service("spec.backend", "serviceName"),
          service("spec.rules[].http.paths[].backend", "serviceName"),
          secret("spec.tls[]", Use::certificate, "secretName"),
          {"spec.ingressClassName", std::string(groups::networking), "IngressClass", Use::parent}};
}

}  // namespace

std::span<const ReferenceRow> built_in_references(std::string_view group, std::string_view kind) {
  static const std::map<std::pair<std::string_view, std::string_view>, ReferenceRows> kinds = {
      {{"", "ServiceAccount"}, {secret("imagePullSecrets[]", Use::pull_secret)}},
      {{"", "PersistentVolumeClaim"}, {storage_class("spec.storageClassName")}},
      {{"apps", "StatefulSet"},
       {storage_class("spec.volumeClaimTemplates[].spec.storageClassName")}},
      {{groups::networking, "Ingress"}, ingress_rows()},
      {{"extensions", "Ingress"}, ingress_rows()},
      {{"autoscaling", "HorizontalPodAutoscaler"},
       {ReferenceRow{"spec.scaleTargetRef", "apps", "Deployment", Use::scale_target, "name",
                     Spelling::typed}}},
  };
  const auto found = kinds.find({group, kind});
  if (found == kinds.end()) return {};
  return found->second;
}

std::span<const ReferenceRow> pod_references() {
  static const ReferenceRows rows = {
      secret("imagePullSecrets[]", Use::pull_secret),
      {"priorityClassName", "scheduling.k8s.io", "PriorityClass", Use::pod_class},
      {"runtimeClassName", "node.k8s.io", "RuntimeClass", Use::pod_class},
  };
  return rows;
}

std::span<const ReferenceRow> container_references() {
  static const ReferenceRows rows = {
      secret("env[].valueFrom.secretKeyRef", Use::environment),
      config_map("env[].valueFrom.configMapKeyRef", Use::environment),
      secret("envFrom[].secretRef", Use::environment),
      config_map("envFrom[].configMapRef", Use::environment),
  };
  return rows;
}

std::span<const ReferenceRow> volume_references() {
  static const ReferenceRows rows = {
      secret("secret", Use::volume, "secretName"),
      config_map("configMap", Use::volume),
      secret("projected.sources[].secret", Use::volume),
      config_map("projected.sources[].configMap", Use::volume),
      secret("csi.nodePublishSecretRef", Use::volume),
      {"persistentVolumeClaim", "", "PersistentVolumeClaim", Use::claim, "claimName"},
  };
  return rows;
}

}  // namespace risk
