#pragma once

#include "analyzer/report/gate.h"
#include "cli/forge/thread.h"

namespace risk::forge {

/// What a comment that starts with "/helm-risk accept ID... [reason]" asks for.
std::vector<report::Acceptance> acceptances_of(const Comment& comment);

/// Those of people with write access. If the forge does not say who may write, nobody may.
std::vector<report::Acceptance> acceptances_in(Destination& destination,
                                               const std::vector<Comment>& comments);

}  // namespace risk::forge
