#pragma once

#include <string>
#include <vector>

#include "analyzer/base/text.h"
#include "analyzer/kube/id.h"
#include "analyzer/yaml/node.h"

namespace risk {

/// The steps to a place in a chart's values. Helm replaces lists whole, so the functions here go
/// through maps only.
using ValuesKey = Strings;
/// The step into all items of a list, as in `extraMounts[].readOnly`.
constexpr std::string_view each_item = "[]";

/// As `--set` spells it: `podAnnotations.example\.com/team`.
std::string key_text(const ValuesKey& key);
/// The reverse, as far as the first list.
ValuesKey key_steps(std::string_view key);

/// What a finding about the key has for an object.
Id values_subject(const ValuesKey& key);

const Node& value_at(const Node& values, const ValuesKey& key);
/// A missing value removes the key, and the maps that this leaves empty.
Node with_value(const Node& values, std::span<const std::string> key, const Node& value);
/// Maps merge, and anything else in `upper` replaces what is below.
Node merge_values(const Node& lower, const Node& upper);
/// Every key whose value is not a map with entries.
std::vector<ValuesKey> leaf_keys(const Node& values);

/// A key that the user sets, and that has no effect on the new chart. A render has confirmed any
/// advice.
struct IgnoredKey {
  ValuesKey key;
  ValuesKey successor;      ///< The key that takes its value; may be empty.
  ValuesKey needed_switch;  ///< The key that must be true for it to count; may be empty.
};

/// An image that a key of the user's holds back, while the chart moves on.
struct PinnedImage {
  ValuesKey key;
  std::string image;
  std::string charts_tag;
};

/// A key that still counts, but whose value some objects no longer get.
struct NarrowedKey {
  ValuesKey key;
  std::vector<Id> objects;  ///< With their namespaces as written.
};

/// A value that would have an effect, but that Helm does not use.
struct LostValue {
  ValuesKey key;
  Node value;
};

/// "persistence.enabled=true"; only the key unless it is a switch, as the rest may be secret.
std::string to_text(const LostValue& lost);

/// What is known of the values when a chart is at hand. All empty for plain manifests.
struct ValuesFacts {
  std::vector<IgnoredKey> ignored;  ///< They had an effect on the old chart.
  std::vector<IgnoredKey> unused;   ///< From `--set`, with no effect on the old chart either.
  std::vector<NarrowedKey> narrowed;
  std::vector<PinnedImage> pinned;
  std::vector<ValuesKey> stale;    ///< Edited copies of defaults that the new chart changes.
  std::vector<LostValue> dropped;  ///< Stored in the release, and lost through this command.
  std::vector<LostValue> hidden;   ///< Defaults of the new chart, which `--reuse-values` hides.
  std::vector<Node> given;  ///< The user's values for each chart. They must not reach a report.
  bool chart_changes = false;
};

}  // namespace risk
