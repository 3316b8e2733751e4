#pragma once

#include <map>
#include <string>

#include "renderers/overview.h"

namespace risk::renderers::web {

/// Where the page shows an object's change.
struct Anchor {
  std::string id;
  std::string action;
};
/// By release and the object's name as text.
using Anchors = std::map<std::pair<const report::Release*, std::string>, Anchor>;

/// A picture of the way from the values to the objects that are hurt; empty if it has one step.
std::string chain(const report::Entry& entry, const Anchors& anchors);

}  // namespace risk::renderers::web
