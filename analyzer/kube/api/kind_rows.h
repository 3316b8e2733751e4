#pragma once

#include <algorithm>
#include <vector>

#include "analyzer/knowledge/ecosystem.h"
#include "analyzer/knowledge/knowledge.h"
#include "analyzer/kube/object.h"

namespace risk {

/// The rows about an object: those of its kind whose conditions its effective tree meets.
inline std::vector<const KindRow*> rows_about(const Object& object, const Knowledge& knowledge) {
  std::vector<const KindRow*> rows = knowledge.of_kind(object.id.group, object.id.kind);
  std::erase_if(rows, [&](const KindRow* row) { return !row->filter.admits(object.effective); });
  return rows;
}

template <typename Fact>
bool is_stated(const Fact& fact) {
  if constexpr (requires { fact.empty(); }) {
    return !fact.empty();
  } else {
    return static_cast<bool>(fact);
  }
}

/// The first of these rows that states the fact; null if none does.
template <typename Fact>
const KindRow* row_with(const std::vector<const KindRow*>& rows, Fact KindRow::*fact) {
  const auto found =
      std::ranges::find_if(rows, [fact](const KindRow* row) { return is_stated(row->*fact); });
  return found == rows.end() ? nullptr : *found;
}

/// The same among the rows about an object.
template <typename Fact>
const KindRow* row_with(const Object& object, const Knowledge& knowledge, Fact KindRow::*fact) {
  for (const KindRow* row : knowledge.of_kind(object.id.group, object.id.kind)) {
    if (is_stated(row->*fact) && row->filter.admits(object.effective)) return row;
  }
  return nullptr;
}

}  // namespace risk
