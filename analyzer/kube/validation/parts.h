#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "analyzer/kube/validation/field.h"

// Checks for what several kinds have in common.
namespace risk::validation {

constexpr std::int64_t largest_int32 = 2147483647;
constexpr std::int64_t largest_port = 65535;

void check_labels(const Field& labels);
void check_annotations(const Field& annotations);
void check_label_selector(const Field& selector);
/// The selector must pick the pods of the template beside it.
void check_selects_template(const Field& spec, const Node& selector);

void check_protocol(const Field& protocol);
void check_port_or_name(const Field& port);
/// Gives the number, with or without its percent sign.
std::optional<std::int64_t> check_count_or_percent(const Field& field, bool up_to_100 = true);
/// A list that is not empty, and in which `*` stands alone.
void check_lone_wildcard(const Field& list);

void check_pod_template(const Field& pod);
void check_containers(const Field& spec);
void check_environment(const Field& container);
void check_field_ref(const Field& ref, Words paths);
void check_resource_field_ref(const Field& ref);
void check_probes(const Field& container, const Field& spec);
void check_pod_security(const Field& pod);
void check_container_security(const Field& container, const Field& spec);
void check_scheduling(const Field& spec);
void check_tolerations(const Field& tolerations);
void check_node_selector(const Field& selector);

void check_resources(const Field& resources);
/// Amounts by the name of what a container can ask for.
void check_container_amounts(const Field& amounts);
bool is_container_resource(std::string_view name);
bool is_extended_resource(std::string_view name);
bool is_overcommittable(std::string_view name);

void check_volumes(const Field& volumes);
void check_mounts(const Field& container, const Field& spec);
/// The sources that a pod's volume and a PersistentVolume share.
void check_volume_source(const Field& volume);
void check_claim_spec(const Field& spec);

void check_schedule(const Field& schedule);
void check_time_zone(const Field& zone);

/// Whether a pod spec has a container or an init container of this name.
bool has_container(const Field& spec, std::string_view name);

}  // namespace risk::validation
