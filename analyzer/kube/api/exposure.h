#pragma once

#include <string>

#include "analyzer/knowledge/knowledge.h"
#include "analyzer/kube/object.h"

namespace risk {

bool is_load_balancer(const Object& service);

/// An item of a Service's `ports`, for messages: "80 (http)".
std::string port_label(const Node& port);

/// What keeps a LoadBalancer Service or an Ingress from being open to the whole internet.
struct Restriction {
  std::string name;          ///< The field or annotation; empty if there is none.
  bool is_internal = false;  ///< A private address, as opposed to a list of sources.
  Node at;
};

Restriction restriction_of(const Object& object, const Knowledge& knowledge);

}  // namespace risk
