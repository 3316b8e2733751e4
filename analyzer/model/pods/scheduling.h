#pragma once

#include <span>
#include <vector>

#include "analyzer/model/world.h"

namespace risk {

constexpr std::string_view hostname_label = "kubernetes.io/hostname";

/// Empty unless the snapshot lists all nodes.
std::span<const Object> known_nodes(const World& world);

/// Whether a pod's nodeName, nodeSelector and required node affinity allow the node.
bool selects_node(const Node& pod_spec, const Object& node);
/// The first taint that keeps a pod off the node, or a missing Node. Those that Kubernetes sets
/// while a node is in trouble do not count.
Node repelling_taint(const Node& pod_spec, const Object& node);
bool tolerates(const Node& toleration, const Node& taint);
/// The known nodes that a pod selects and tolerates.
std::vector<const Object*> eligible_nodes(const World& world, const Node& pod_spec);

/// The required terms of a pod's "podAffinity" or "podAntiAffinity".
std::span<const Node> required_terms(const Workload& workload, std::string_view affinity);
/// Whether a term of `owner` is about the pods of `other`.
bool term_matches(const Node& term, const Workload& owner, const Workload& other);

/// Whether all pods of the workload are certain to land on one node.
bool stays_on_one_node(const World& world, const Workload& workload);
/// Whether several pods of the workload can all attach the claim.
bool pods_can_share(const World& world, const Workload& workload, const Object& claim);

}  // namespace risk
