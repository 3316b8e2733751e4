#pragma once

#include <string>
#include <string_view>

#include "analyzer/cel/value.h"
#include "analyzer/yaml/node.h"

// The words for a rule of a CRD, or a validation of a policy, that does not hold. They are other
// people's text, and the values given here must have been computed without sight of secrets.
namespace risk {

/// As the API server picks it: what `messageExpression` gave, else `message`, else the source.
std::string failure_message(const Node& entry, std::string_view source, const cel::Value& computed);

/// For an expression that ends in an error.
std::string error_message(std::string_view source, const cel::Value& error);

/// An expression on one short line.
std::string excerpt(std::string_view source);

}  // namespace risk
