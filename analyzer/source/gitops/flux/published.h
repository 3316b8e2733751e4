#pragma once

#include "analyzer/source/gitops/revision.h"

// A pipeline often publishes this repository, or a folder of it, as an OCIRepository or a Bucket.
// Nothing in Flux's objects says so, but the paths that they read in it are then here.
namespace risk::repo {

bool is_published_kind(std::string_view kind);

/// The outermost folder on the way to `near` that has one of the paths at either revision. `near`
/// is where the object that reads them is written.
std::optional<std::string> published_root(const Strings& paths, const std::string& near,
                                          const Revision& revision);

/// The folder that an ArtifactGenerator's paths start at. Nothing if its sources are published from
/// elsewhere.
std::optional<std::string> root_of_generator(const Node& generator, const std::string& near,
                                             const Revision& revision);

}  // namespace risk::repo
