#pragma once

#include <optional>
#include <set>
#include <span>

#include "analyzer/kube/object.h"

namespace risk {

/// What an item of `ownerReferences` names, if that is in the namespace.
Id owner_id(const Node& reference, std::string_view ns);

/// The owner that manages a live object, taken to be in the object's namespace.
std::optional<Id> controller_of(const Object& object);

/// Adds what the cluster deletes along with these: all in a Namespace, all of a CRD's kind, and
/// what loses its only owner.
void add_dependents(std::span<const Object> objects, std::set<Id>& deleted);

}  // namespace risk
