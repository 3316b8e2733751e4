#pragma once

#include <string>
#include <vector>

#include "analyzer/model/upgrade.h"

namespace risk {

/// The text of a scalar, decoded if it is the value of a Secret. It must not reach a message.
std::string clear_text(const Node& value);

/// A string of the new manifest that the old one does not have in that place.
struct ChangedText {
  const Object& object;
  std::string path;
  std::string key;  ///< The last map key on its path.
  Node at;
  Node former;  ///< Missing if the string is new.
  /// Both in the clear, even from a Secret: no part of them may reach a message unless `at` is
  /// not sealed.
  std::string before;
  std::string after;

  /// Whether it is the whole value of a key of a ConfigMap or Secret.
  bool is_payload() const;
};

/// Of managed objects and hooks, but not of CRDs, whose strings are documentation.
struct ChangedTexts {
  explicit ChangedTexts(const Upgrade& upgrade);
  std::vector<ChangedText> all;
};

}  // namespace risk
