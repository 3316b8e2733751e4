#pragma once

#include "analyzer/pipeline/proposal.h"
#include "analyzer/source/cluster/cluster.h"

namespace risk {

/// The one way from a proposal to its report:
///
///     render → cluster → values → apply, rules and policy → causes → locate and redact
///
/// Threads may share one.
struct Pipeline {
  std::span<const Rule* const> rules;
  const Config& config;
  Secrets secrets = Secrets::masked;
  bool finds_causes = true;
  std::size_t threads = 0;  ///< How many renders may run at once; 0 for one a core.
  Progress progress = [](std::string_view /*activity*/) {};
  bool hides_values = false;  ///< Whether what a chart says as it fails stays out of errors.
  Manifest crds;              ///< Those that the user says the cluster has.
  /// If set, reports hold the objects that come and go, and diffs with so many lines of context.
  std::optional<std::size_t> context;

  /// For one of several threads that judge at once, whose caller reports the progress.
  Pipeline for_worker(std::size_t own_threads) const {
    Pipeline worker = *this;
    worker.threads = own_threads;
    worker.progress = [](std::string_view /*activity*/) {};
    return worker;
  }

  /// What it throws is redacted. See render.h for the kinds of Error that say more.
  report::Release judge(const Proposal& proposal) const;
};

}  // namespace risk
