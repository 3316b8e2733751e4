#pragma once

#include "analyzer/model/upgrade.h"

// What the user asks for, as opposed to what a new chart brings along.
namespace risk {

/// Whether the chart is known to stay as it is, so that each change comes from the values.
bool only_values_change(const Upgrade& upgrade);

/// Whether it is known to change. Manifests with no chart label tell neither.
bool brings_new_chart(const Upgrade& upgrade);

/// Whether some value of the user's has this word. Nothing if no chart is at hand.
std::optional<bool> values_mention(const Upgrade& upgrade, std::string_view word);

/// The name and version in the object's chart label, as in "shop-1.2.0"; empty if it has none.
std::string_view chart_label(const Object& object);

}  // namespace risk
