#pragma once

#include <set>
#include <string>

#include "analyzer/kube/expressions/values.h"
#include "analyzer/kube/schema/crd/fault.h"
#include "analyzer/kube/schema/schema.h"

namespace risk::crd_schema {

/// What the CEL rules of a schema make of a value.
struct RuleOutcome {
  Faults broken;
  Faults failed;       ///< Rules that end in an error, which also refuses the value.
  Faults transitions;  ///< Changes that a rule with `oldSelf` refuses.
  /// Why some rule on what is new or changed is neither true nor false, as nouns.
  std::set<std::string> unknown;
};

struct RuleSetting {
  KubeVersion version;
  /// Whether a rule that an unchanged value breaks is forgiven.
  bool ratchets = false;
  Sight sight;
  /// Of a resource whose status is a subresource: the server puts the stored one in both values.
  enum class Status { as_sent, stored, unknown } status = Status::as_sent;
  bool descends = true;  ///< Whether the rules below the top are evaluated too.
};

/// Takes values that are pruned and defaulted. `former` is missing on creation.
RuleOutcome check_rules(const Node& value, const Schema& schema, const Node& former,
                        const RuleSetting& setting);

}  // namespace risk::crd_schema
