#pragma once

#include "analyzer/yaml/node.h"

namespace risk {

/// Evaluates a LabelSelector. `{}` matches everything; a missing selector matches nothing.
bool selector_matches(const Node& selector, const Node& labels);

/// Evaluates one `{key, operator, values}`, with the Gt and Lt of node selectors.
bool expression_matches(const Node& expression, const Node& labels);

/// The LabelSelector for a plain map of labels, such as a Service's. An empty map selects nothing.
Node selector_of_labels(const Node& labels);

}  // namespace risk
