#pragma once

#include <functional>
#include <string>

#include "analyzer/yaml/json_items.h"
#include "analyzer/yaml/node.h"

// How an object may point into another namespace, whatever its kind. Too many hits only cost time.
namespace risk {

using OnMention = std::function<void(std::string_view word)>;

/// Gives the words of a value that stand where a namespace could: in a field that is named so, and
/// in `db.NS.svc`, `NS/name` and `system:serviceaccount:NS:name`. A binding's role counts too, as
/// `role_mention` spells it.
void find_mentions(KeyTrail keys, std::string_view value, const OnMention& on_mention);
void find_mentions(const Node& object, const OnMention& on_mention);

std::string role_mention(std::string_view name);

}  // namespace risk
