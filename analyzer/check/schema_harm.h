#pragma once

#include <string>
#include <vector>

#include "analyzer/base/severity.h"
#include "analyzer/model/custom/crds.h"

namespace risk {

/// The schema differences of some kinds in a changed CRD, and the resources that they hurt.
struct SchemaHarm {
  const CrdChange& change;
  /// One for each field, the gravest first.
  std::vector<const crd_schema::Difference*> differences;
  std::vector<Id> hurt;

  Strings paths() const;
  /// `if_hurt` when a known resource is hurt, a warning when some may be, else a note.
  Severity severity(Severity if_hurt) const;
  /// Who is hurt, or why nobody can be named.
  std::string victims() const;
};

using Hurts = bool (*)(const Object& resource, const crd_schema::Difference& difference);
SchemaHarm find_harm(const CrdChange& change,
                     std::initializer_list<crd_schema::Difference::Kind> kinds, Hurts hurts);

}  // namespace risk
