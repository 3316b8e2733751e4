#pragma once

#include <span>

#include "analyzer/assess/findings.h"
#include "analyzer/config/config.h"
#include "analyzer/model/inputs.h"

namespace risk {

/// What the rules and the config's policy make of one release's inputs, before any of it is
/// redacted. It does no I/O, and the same inputs give the same result.
class Assessment {
 public:
  /// All three must outlive it.
  Assessment(const Inputs& inputs, std::span<const Rule* const> rules, const Config& config);
  /// For sides that are paired already. The manifests of `inputs` are not read.
  Assessment(const Inputs& inputs, Sides sides, std::span<const Rule* const> rules,
             const Config& config);
  Assessment(const Assessment&) = delete;
  Assessment& operator=(const Assessment&) = delete;

  /// If the apply method is not known, the one under client-side apply.
  const Upgrade& upgrade() const { return upgrade_; }
  std::span<const Rule* const> rules() const { return rules_; }

  std::vector<Found> found;
  Strings notices;

 private:
  std::span<const Rule* const> rules_;
  Sides sides_;
  Upgrade upgrade_;
};

}  // namespace risk
