#pragma once

#include <string>
#include <vector>

#include "analyzer/report/entries.h"

// A fleet as a whole, folded so that nothing is said twice. Nothing here is escaped.
namespace risk::renderers {

using Releases = std::vector<const report::Release*>;

/// "prod/shop", or "30 releases: prod/shop, test/shop and 28 more".
std::string release_names(const Releases& releases, std::size_t most = 4);

/// "prod/shop · old → new", with each name set by `style`, or "30 releases".
std::string what_is_compared(const report::Report& report, std::string (*style)(std::string_view));

enum class Tone { pass, warning, fail };

struct Headline {
  Tone tone = Tone::pass;
  std::string text;  ///< "Not safe to upgrade: 2 errors".
};
Headline headline_of(const report::Report& report, const std::vector<report::Entry>& entries);

/// "3 changed, 1 added; 12 fields of noise hidden", over all releases.
std::string change_counts(const report::Report& report, bool show_noise);

/// What every format says of the files in `Report::unexplained`.
constexpr std::string_view unexplained_title = "Changed, but read by no release that was found";
constexpr std::string_view unexplained_advice =
    "List its release in .helm-risk.yaml, or put its path under discover.exclude there.";
/// Empty if no shard is missing.
std::string missing_shards_text(const report::Report& report);

struct Remark {
  std::string text;
  Releases releases;
};
using Topic = Strings (*)(const report::Release&);
std::vector<Remark> fold_remarks(const report::Report& report, Topic topic);

namespace topics {
Strings failure(const report::Release& release);
Strings images(const report::Release& release);
Strings restarts(const report::Release& release);
Strings rollback(const report::Release& release);
/// Each has its title on the first line, and the chart's text below.
Strings upgrade_notes(const report::Release& release);
Strings accepted(const report::Release& release);
Strings notices(const report::Release& release);
Strings unchecked(const report::Release& release);
}  // namespace topics

/// One edit, in every release that makes it.
struct Edit {
  const report::Change* change = nullptr;  ///< That of its first release.
  Releases releases;
};
/// Without `with_noise`, noise is left out and does not tell edits apart. The same holds
/// for the content of objects that come and go.
std::vector<Edit> fold_changes(const report::Report& report, bool with_noise,
                               bool with_content = false);

}  // namespace risk::renderers
