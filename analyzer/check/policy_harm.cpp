#include "analyzer/check/policy_harm.h"

namespace risk {

Text reservation_about(const Denial& denial) {
  switch (denial.doubt) {
    case Denial::Doubt::labels:
      return ", unless a label of the namespace exempts it";
    case Denial::Doubt::mutation:
      return ", unless a mutating webhook or policy mends it first";
    case Denial::Doubt::race:
      return ", depending on how soon this upgrade's own change to the policy takes effect";
    case Denial::Doubt::passed_before:
      return ", if the policy is in force: the old object breaks it too";
    case Denial::Doubt::none:
      break;
  }
  return {};
}

Findings unchecked_policies(const OpenPolicies& open, Wording of) {
  Findings lines;
  for (const auto& [cause, names] : open) {
    lines.push_back(unchecked(tell("Whether admission policy {} allows {}: that involves {}.",
                                   listed_names(names, 4), Text(of), as_name(cause))));
  }
  return lines;
}

}  // namespace risk
