#pragma once

#include "analyzer/redact/shown_fields.h"

namespace risk {

/// A place in an object, with what decides how much of its value may be shown.
class ShownPlace {
 public:
  /// The whole object. The filter must outlive it.
  ShownPlace(const FieldFilter& filter, const Id& id);

  ShownPlace key(std::string_view key) const;
  ShownPlace item(const Node& list, std::size_t index) const;

  /// A copy of the value at this place that is fit to show.
  Node show(const Node& value) const;
  std::string show_key(std::string_view key) const;
  /// Whether the lines of a file that do not change may be shown around those that do.
  bool allows_context(const Node& file, const Node& shown) const;

 private:
  ShownPlace inside(std::string_view name, const Strings& paths) const;

  const FieldFilter* filter_;
  std::string_view kind_;
  Strings names_;
  /// The spellings of its path that lead on to a row of the config; usually none.
  Strings paths_;
  bool is_sensitive_ = false;
  bool is_unmasked_ = false;
};

}  // namespace risk
