#pragma once

#include <deque>

#include "analyzer/pipeline/repository/policy_holders.h"
#include "analyzer/pipeline/repository/reach.h"
#include "analyzer/pipeline/repository/search.h"

namespace risk::repo {

/// Makes one world of the releases of a cluster. The others are rendered only for a change that
/// reaches beyond its own release, or if they hold admission policies. Their objects then count as
/// being in the cluster.
class Neighbours {
 public:
  Neighbours(const ProposalSources& sources, const Search& search);

  /// The member for `search.changes[index]`.
  const Member& changed(std::size_t index) const { return changed_[index]; }

  /// The member's proposal, with what the other releases of its cluster supply.
  Proposal propose(const Member& member) const;

 private:
  using Members = std::vector<const Member*>;

  bool share_a_cluster(const ReleaseSpec& one, const ReleaseSpec& other) const;
  bool is_alone(const Member& member) const;
  Members others_of(const Member& member) const;
  bool is_within(const Reach& reach, const ReleaseSpec& spec) const;
  Strings supplied_apis(const Member& member, const Objects& own) const;
  void render(const Members& members) const;

  const ProposalSources& sources_;
  const Search& search_;
  std::deque<Member> changed_;
  PolicyHolders policy_holders_{sources_.trees.head};
  mutable std::mutex mutex_;
  mutable std::optional<std::deque<Member>> unchanged_;  ///< Listed on demand.
  /// Whether releases that name no cluster are plainly in several, as two have the same key.
  bool has_unnamed_clusters_ = false;
};

}  // namespace risk::repo
