#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "analyzer/kube/extensions.h"
#include "analyzer/kube/object.h"
#include "analyzer/model/inputs.h"

namespace risk {

/// The one way for input to reach a report or an error. It shows ordinary values, and masks those
/// whose name or shape says credential or that repeat a secret that it has learnt.
class Redactor {
 public:
  Redactor() = default;
  /// Learns the Secrets and the credential-like values of all sides.
  Redactor(const Inputs& inputs, const Extensions& extensions);

  /// Learns the credential-like values in any tree, such as a chart's values.
  void learn(const Node& tree);
  void learn_secret(std::string_view value);

  /// For sentences, and for what other programs print.
  std::string scrub(std::string_view text) const;
};

}  // namespace risk
