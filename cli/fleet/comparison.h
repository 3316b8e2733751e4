#pragma once

#include "analyzer/source/git/repository.h"

namespace risk::cli {

struct Comparison {
  repo::FileTree base;
  repo::FileTree head;
};

/// Takes `BASE`, `BASE HEAD`, `BASE..HEAD` or `BASE...HEAD`, which starts at their merge base.
/// Where HEAD is left out it is the working tree.
Comparison read_comparison(const repo::Repository& repository, const Strings& operands);

}  // namespace risk::cli
