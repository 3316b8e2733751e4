#include "analyzer/describe/finding.h"

#include "analyzer/assess/change_id.h"
#include "analyzer/assess/locate.h"
#include "analyzer/base/hash.h"

namespace risk {

std::string in_terms_of(Operation operation, std::string_view wording) {
  std::string text(wording);
  if (operation != Operation::rollback) return text;
  for (const std::string_view article : {"the", "The", "this", "This"})
    text = replace_all(text, say("{} upgrade", article), say("{} rollback", article));
  return text;
}

std::string shown(const Text& text, const Redactor& redactor, Operation operation) {
  std::string result;
  for (const auto& [kind, piece] : text.pieces()) {
    if (kind == Text::Kind::wording) {
      result += in_terms_of(operation, piece);
    } else {
      result +=
          kind != Text::Kind::name || redactor.is_sensitive(piece) ? redactor.scrub(piece) : piece;
    }
  }
  return result;
}

std::string fingerprint_of(const Found& found, const Target& target, const Redactor& redactor) {
  const Finding& finding = found.finding;
  return stable_digest(say("{} {}/{} {} {} {}", found.rule->id, target.ns, target.release,
                           finding.subject.group, finding.subject, redactor.scrub(finding.key)));
}

report::Finding describe(const Found& found, const Upgrade& upgrade, const Redactor& redactor,
                         Commands& commands) {
  const Finding& finding = found.finding;
  const Target& target = upgrade.inputs().target;
  const Text fix = finding.fix.empty() ? Text(Text::Kind::wording, found.rule->fix) : finding.fix;
  report::Finding result{.rule = std::string(found.rule->id),
                         .severity = *finding.severity,
                         .object = name_of(finding.subject, upgrade),
                         .path = found.path,
                         .message = shown(finding.message, redactor, target.operation),
                         .impact = shown(finding.impact, redactor, target.operation),
                         .fix = shown(fix, redactor, target.operation),
                         .location = found.location,
                         .causes = finding.values_keys,
                         .group = found.cause,
                         .fingerprint = fingerprint_of(found, target, redactor)};
  std::set<Id> named{finding.subject};
  for (const Id& id : finding.related) {
    if (named.insert(id).second) result.related.push_back(name_of(id, upgrade));
  }
  for (const Remedy& remedy : finding.remedies)
    result.commands = concat({result.commands, commands.of(remedy)});
  if (found.accepted != nullptr) {
    result.accepted_reason = found.accepted->reason;
    result.accepted_until = found.accepted->until;
  }
  const bool is_masked = shown(finding.message, redactor) != finding.message.unredacted();
  result.change_id =
      change_id(found, target, is_masked ? Quoting::without_values : Quoting::with_values);
  return result;
}

}  // namespace risk
