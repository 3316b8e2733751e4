#pragma once

#include <string>

#include "analyzer/check/rule.h"

// Both come from the rules' constants and their first test case, so they cannot drift.
namespace risk::cli {

std::string explanation(const Rule& rule);

/// docs/rules.md.
std::string rules_page();

}  // namespace risk::cli
