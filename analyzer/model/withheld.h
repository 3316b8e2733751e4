#pragma once

#include "analyzer/kube/manifest.h"
#include "analyzer/model/inputs.h"

// A saved snapshot holds no Secret value, not even as a digest, which could be guessed.
namespace risk {

/// Puts a mark in place of each Secret value, and of each variable or ConfigMap entry that repeats
/// one.
void withhold_secrets(Manifest& live_objects);

/// Takes each marked value to be what the manifests say, so that it does not read as drift.
void restore_withheld(Inputs& inputs);

}  // namespace risk
