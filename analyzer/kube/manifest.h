#pragma once

#include <span>
#include <vector>

#include "analyzer/base/source.h"
#include "analyzer/kube/object.h"

namespace risk {

/// One side of an upgrade, in file order. An object that is rendered twice is here twice.
/// Namespaces are as written until the upgrade is modelled.
using Manifest = std::vector<Object>;

/// Flattens Lists, tags hooks, tests and `crds/`, and seals Secrets.
/// Throws an Error with file and line for what is not a manifest.
Manifest read_manifest(std::span<const Source> sources);

/// The objects in one document that is already read.
Manifest objects_in(const Document& document, const std::string& file);

}  // namespace risk
