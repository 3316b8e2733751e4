#include "analyzer/report/selection.h"

#include <re2/re2.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "analyzer/base/error.h"
#include "analyzer/kube/object_pattern.h"
#include "analyzer/report/hunks.h"

namespace risk::report {
namespace {

std::string whole_pattern(const std::string& pattern) {
  return lower(contains(pattern, "/") ? pattern : pattern + "/*");
}

bool matches_any(const Strings& patterns, const ObjectName& object) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return object_matches(whole_pattern(pattern), lower(object.kind), object.ns,
                          lower(object.name));
  });
}

class Selector {
 public:
  explicit Selector(const Selection& selection) : selection_(selection) {
    for (const std::string& pattern : selection.dropped_lines) dropped_.emplace_back(pattern);
  }

  void apply(Release& release) const {
    release.hidden_changes +=
        static_cast<int>(std::erase_if(release.changes, [&](const Change& change) {
          return hides(change.object, change.from.value_or(change.object));
        }));
    std::erase_if(release.images, [&](const ImageChange& image) {
      return !image.workloads.empty() &&
             std::ranges::all_of(image.workloads,
                                 [&](const ObjectName& name) { return hides(name, name); });
    });
    std::erase_if(release.diffs,
                  [&](const ObjectDiff& diff) { return hides(diff.object, diff.from); });
    if (!selection_.context && dropped_.empty()) return;
    for (ObjectDiff& diff : release.diffs) {
      for (const Hunk& hunk : std::exchange(diff.hunks, {})) narrow(hunk, diff.hunks);
    }
  }

 private:
  bool hides(const ObjectName& object, const ObjectName& former) const {
    const auto names = [&](const Strings& patterns) {
      return matches_any(patterns, object) || matches_any(patterns, former);
    };
    return (!selection_.only.empty() && !names(selection_.only)) || names(selection_.except);
  }

  bool drops(std::string_view line) const {
    return std::ranges::any_of(
        dropped_, [&](const RE2& pattern) { return RE2::PartialMatch(line.substr(1), pattern); });
  }

  void narrow(const Hunk& hunk, std::vector<Hunk>& hunks) const {
    std::string signs;
    for (const std::string& line : hunk.lines) signs += line.empty() || drops(line) ? 'x' : line[0];
    Hunk part{hunk.old_line, hunk.new_line, hunk.path};
    std::size_t at = 0;
    for (const auto& [first, last] :
         runs_to_show(signs, selection_.context.value_or(signs.size()))) {
      for (; at < first; ++at) {
        if (!hunk.lines[at].starts_with('+')) ++part.old_line;
        if (!hunk.lines[at].starts_with('-')) ++part.new_line;
        // The path is that of the first change, which this part then lacks.
        if (!hunk.lines[at].starts_with(' ')) part.path.clear();
      }
      hunks.push_back(part);
      for (std::size_t line = first; line < last; ++line)
        hunks.back().lines.push_back(hunk.lines[line]);
    }
  }

  const Selection& selection_;
  std::deque<RE2> dropped_;
};

}  // namespace

void Selection::check() const {
  for (const std::string& pattern : concat({only, except})) {
    if (!is_object_pattern(whole_pattern(pattern)))
      throw Error(say("objects are chosen as KIND or KIND/NAME, not as '{}'", pattern));
  }
  for (const std::string& pattern : dropped_lines) {
    const RE2 compiled(pattern, RE2::Quiet);
    if (!compiled.ok())
      throw Error(say("'{}' is no regular expression: {}", pattern, compiled.error()));
  }
}

Report with_selection(Report report, const Selection& selection) {
  const Selector selector(selection);
  for (Release& release : report.releases) selector.apply(release);
  return report;
}

}  // namespace risk::report
