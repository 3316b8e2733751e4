#include "analyzer/assess/health.h"

namespace risk {

Strings remarks_on_health(const Upgrade& upgrade, std::span<const Rule* const> rules) {
  if (upgrade.inputs().target.purpose != Purpose::upgrade || upgrade.sides().is_install())
    return {};
  Strings troubles;
  for (const Rule* rule : rules) {
    if (rule->evidence != Evidence::status) continue;
    for (const Finding& finding : std::get<Transition>(rule->check)(upgrade)) {
      if (finding.proven) troubles.push_back(finding.message.unredacted());
    }
  }
  if (troubles.empty()) return {};
  constexpr std::size_t most = 3;
  const std::string rest =
      troubles.size() > most ? say("; and {} more", troubles.size() - most) : "";
  troubles.resize(std::min(troubles.size(), most));
  return {say("The release is unhealthy already: {}{}. `verify` tells more.", join(troubles, "; "),
              rest)};
}

}  // namespace risk
