#pragma once

#include "analyzer/kube/manifest.h"
#include "analyzer/model/inputs.h"

// A saved snapshot holds no Secret value, not even as a digest, which could be guessed.
namespace risk {

/// Puts a mark in place of each Secret value, and of each variable or ConfigMap entry that repeats
/// one.
void withhold_secrets(Manifest& live_objects);

/// The snapshot's objects, with each marked value taken to be what the manifests say, so that it
/// does not read as drift.
Manifest with_withheld_restored(const Inputs& inputs);

}  // namespace risk
