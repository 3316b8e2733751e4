#pragma once

#include <mutex>
#include <set>
#include <string>

#include "analyzer/pipeline/repository/member.h"

namespace risk::repo {

/// Tells, short of rendering them, which releases may hold ValidatingAdmissionPolicies: those with
/// a file in the repository that mentions the kind. Any thread may call it.
class PolicyHolders {
 public:
  explicit PolicyHolders(const FileTree& tree) : tree_(tree) {}

  bool exist() const { return !files().empty(); }
  bool includes(const ReleaseSpec& spec) const;

 private:
  const std::set<std::string>& files() const;

  const FileTree& tree_;
  mutable std::once_flag searched_;
  mutable std::set<std::string> files_;
};

/// Takes the policies and bindings that a change adds or alters out of `objects`, which are those
/// of another release, and returns their names. Nothing says which release is applied first.
Strings take_unsettled_policies(const Member& other, std::vector<Object>& objects);

}  // namespace risk::repo
