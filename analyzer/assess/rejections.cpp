#include "analyzer/assess/rejections.h"

namespace risk {

void explain_rejections(const Upgrade& /*upgrade*/, std::vector<Found>& found) {
  for (Found& one : found) {
    if (one.is_rejection() && one.finding.impact.empty()) one.finding.impact = "The upgrade fails";
  }
}

}  // namespace risk
