#pragma once

#include "analyzer/source/gitops/flux/succession.h"

namespace risk::repo {

/// One revision of a Flux repository, beside the other.
struct FluxSide {
  const Revision& revision;
  const Inventory& inventory;
  const Succession& succession;

  bool is_old() const { return &inventory != &succession.after(); }
};

ReleaseSpec read_helm_release(const FluxSide& side, const Resource& release);
std::vector<ReleaseSpec> read_kustomizations(const FluxSide& side);
/// A stand-in for each source of Kustomizations that the change points elsewhere.
std::vector<ReleaseSpec> moved_sources(const FluxSide& side);

/// The fields that both kinds have, and what the object waits for.
void read_common_fields(const FluxSide& side, const Resource& resource, ReleaseSpec& spec);

/// Says which variables have stand-ins or no value, and makes their ciphertext an input.
void note_unknown_variables(const UnknownVariables& unknowns, ReleaseSpec& spec);

}  // namespace risk::repo
