#pragma once

#include <string>
#include <vector>

#include "renderers/html/chain.h"

namespace risk::renderers::web {

/// A card for each release that was not analysed, and then one for each entry.
std::string cards(const report::Report& report, const std::vector<report::Entry>& entries,
                  const Anchors& anchors);

}  // namespace risk::renderers::web
