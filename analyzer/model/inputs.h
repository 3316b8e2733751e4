#pragma once

#include <string>

#include "analyzer/kube/manifest.h"
#include "analyzer/model/snapshot.h"
#include "analyzer/model/target.h"
#include "analyzer/model/values.h"

namespace risk {

/// All that is known of one release's upgrade.
struct Inputs {
  Target target;
  std::string old_label;  ///< What was compared, for people: a file, or a chart and its version.
  std::string new_label;
  Manifest old_side;
  Manifest new_side;
  Snapshot live;
  ValuesFacts values;
  Strings unchecked;  ///< What the sources could not resolve, in sentences.
};

}  // namespace risk
