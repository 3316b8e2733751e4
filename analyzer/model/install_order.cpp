#include "analyzer/model/install_order.h"

#include <algorithm>
#include <array>

namespace risk {
namespace {

/// Helm 4 puts the two webhook configurations next; Helm 3 sorts them with all other kinds.
constexpr std::array<std::string_view, 31> known_kinds{"PriorityClass",
                                                       "Namespace",
                                                       "NetworkPolicy",
                                                       "ResourceQuota",
                                                       "LimitRange",
                                                       "PodSecurityPolicy",
                                                       "PodDisruptionBudget",
                                                       "ServiceAccount",
                                                       "Secret",
                                                       "ConfigMap",
                                                       "StorageClass",
                                                       "PersistentVolume",
                                                       "PersistentVolumeClaim",
                                                       "CustomResourceDefinition",
                                                       "ClusterRole",
                                                       "ClusterRoleBinding",
                                                       "Role",
                                                       "RoleBinding",
                                                       "Service",
                                                       "DaemonSet",
                                                       "Pod",
                                                       "ReplicationController",
                                                       "ReplicaSet",
                                                       "Deployment",
                                                       "HorizontalPodAutoscaler",
                                                       "StatefulSet",
                                                       "Job",
                                                       "CronJob",
                                                       "IngressClass",
                                                       "Ingress",
                                                       "APIService"};

auto rank(std::string_view kind) { return std::find(known_kinds.begin(), known_kinds.end(), kind); }

}  // namespace

bool kind_installs_before(std::string_view first, std::string_view second) {
  return first != second && std::pair(rank(first), first) < std::pair(rank(second), second);
}

}  // namespace risk
