#pragma once

#include "analyzer/kube/validation/field.h"

// One check for each kind. Each takes the whole object.
namespace risk::validation {

void check_metadata(const Field& object, const Format& name, bool plain_finalizers);

void check_namespace(const Field& object);

void check_pod(const Field& object);
void check_pod_template_object(const Field& object);
void check_replication_controller(const Field& object);
void check_replica_set(const Field& object);
void check_deployment(const Field& object);
void check_daemon_set(const Field& object);
void check_stateful_set(const Field& object);
void check_job(const Field& object);
void check_cron_job(const Field& object);
void check_autoscaler(const Field& object);

void check_service(const Field& object);
void check_endpoints(const Field& object);
void check_endpoint_slice(const Field& object);
void check_ingress(const Field& object);
void check_ingress_class(const Field& object);
void check_network_policy(const Field& object);

void check_config_map(const Field& object);
void check_secret(const Field& object);

void check_claim(const Field& object);
void check_persistent_volume(const Field& object);
void check_storage_class(const Field& object);
void check_volume_attributes_class(const Field& object);
void check_csi_driver(const Field& object);

void check_role(const Field& object);
void check_binding(const Field& object);

void check_disruption_budget(const Field& object);
void check_priority_class(const Field& object);
void check_runtime_class(const Field& object);
void check_lease(const Field& object);
void check_resource_quota(const Field& object);
void check_limit_range(const Field& object);
void check_flow_schema(const Field& object);
void check_priority_level(const Field& object);

void check_webhooks(const Field& object);
void check_admission_policy(const Field& object);
void check_admission_policy_binding(const Field& object);
void check_api_service(const Field& object);

}  // namespace risk::validation
