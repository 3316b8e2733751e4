#include "analyzer/check/rule.h"

namespace risk::rules::apply::release_pending {
namespace {

Findings check(const Upgrade& upgrade) {
  const std::optional<PendingRevision>& pending = upgrade.inputs().pending;
  if (!pending) return {};
  const Target& target = upgrade.inputs().target;
  // Helm's own ways out, a rollback and an uninstall, delete what the operation has made.
  Remedies way_out;
  if (pending->record) {
    way_out = {{tell("Once no Helm is running for it, delete Helm's record of revision {}",
                     pending->number),
                {{ClusterEdit::Action::remove, *pending->record}}}};
  }
  return {{.subject = release_subject(target),
           .message = tell("Revision {} of release {} is {}", pending->number,
                           as_name(target.release), as_name(pending->status)),
           .impact = "Helm refuses every upgrade while another operation seems to be in progress",
           .remedies = way_out}};
}

}  // namespace

extern const Rule rule{
    .id = "apply/release-pending",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::run,
    .summary = "The release is locked by an operation that is running or was interrupted.",
    .fix =
        "Wait for that operation. If nothing is running any more, delete Helm's record of that "
        "revision: its objects stay, and the next upgrade adopts them.",
    .stops_before_writing = always,
    .check = check};

}  // namespace risk::rules::apply::release_pending
