#include <algorithm>
#include <map>
#include <tuple>

#include "analyzer/base/unicode.h"
#include "analyzer/report/summary.h"
#include "analyzer/yaml/writer.h"
#include "renderers/escape.h"
#include "renderers/formats.h"

namespace risk::renderers {
namespace {

/// All that a report holds of one object's change. Either may be null.
struct ObjectPatch {
  const report::Change* change = nullptr;
  const report::ObjectDiff* diff = nullptr;
};

/// A hook may share its name with another object, so one name can have several.
using Patches = std::multimap<std::tuple<std::string, std::string, std::string>, ObjectPatch>;

Patches patches_of(const report::Release& release) {
  Patches patches;
  const auto key_of = [](const report::ObjectName& name) {
    return std::tuple(name.kind, name.ns, name.name);
  };
  for (const report::Change& change : release.changes)
    patches.emplace(key_of(change.object), ObjectPatch{&change});
  for (const report::ObjectDiff& diff : release.diffs) {
    const auto [first, last] = patches.equal_range(key_of(diff.object));
    const auto open = std::find_if(first, last, [](const auto& entry) {
      return entry.second.diff == nullptr && entry.second.change->content.is_missing();
    });
    (open == last ? patches.emplace(key_of(diff.object), ObjectPatch()) : open)->second.diff =
        &diff;
  }
  return patches;
}

class DiffWriter {
 public:
  explicit DiffWriter(bool color) : color_(color) {}

  void comment(std::string_view text) { out_ += text.empty() ? "#\n" : say("# {}\n", text); }
  std::string finish() { return std::move(out_); }

  void patch(const ObjectPatch& patch, const std::string& prefix) {
    const report::Change* change = patch.change;
    const report::Action action = change != nullptr ? change->action : report::Action::changed;
    const bool comes = action == report::Action::added;
    const bool leaves = action == report::Action::removed || action == report::Action::kept;
    const report::ObjectName& object = change != nullptr ? change->object : patch.diff->object;
    const std::string remark = change != nullptr ? remark_on(*change) : "";
    const std::string before =
        to_text(change != nullptr ? change->from.value_or(object) : patch.diff->from);

    const std::size_t start = out_.size();
    line(comes ? "--- /dev/null" : say("--- {}{}{}", prefix, before, remark), "1");
    line(leaves ? "+++ /dev/null" : say("+++ {}{}{}", prefix, object, remark), "1");
    const std::size_t body = out_.size();
    if (comes || leaves) return hunk(whole(comes ? '+' : '-', change->content));
    if (patch.diff != nullptr) {
      for (const report::Hunk& one : patch.diff->hunks) hunk(one);
    }
    if (change != nullptr) {
      for (const report::Field& one : change->fields) {
        if (one.drift || patch.diff == nullptr) field(one);
      }
    }
    if (out_.size() == body && action == report::Action::changed) out_.resize(start);
  }

 private:
  static std::string remark_on(const report::Change& change) {
    if (change.lifecycle == "crds") return " (crds/)";
    if (change.action == report::Action::kept) return " (leaves the release, stays in the cluster)";
    return is_one_of(change.lifecycle, {"hook", "test"}) ? say(" ({})", change.lifecycle) : "";
  }

  static report::Hunk whole(char sign, const Node& content) {
    report::Hunk all{1, 1};
    for (const std::string& text : yaml_lines(content)) all.lines.push_back(sign + text);
    return all;
  }

  void line(std::string_view text, std::string_view code) {
    Strings parts;
    for (const std::string_view part : split(text, '\t')) parts.push_back(printable(part));
    // A runner trims a line before it looks for a command.
    const std::string safe = escape_log_commands(join(parts, "\t"), true);
    out_ += color_ && !code.empty() ? say("\x1b[{}m{}\x1b[0m\n", code, safe) : safe + "\n";
  }

  void signed_line(const std::string& text) {
    line(text, text.starts_with('+') ? "32" : (text.starts_with('-') ? "31" : ""));
  }

  void hunk(const report::Hunk& hunk) {
    if (hunk.lines.empty()) return;
    const auto range = [&](int first, char other_sign) {
      const auto count = std::ranges::count_if(
          hunk.lines, [&](const std::string& text) { return !text.starts_with(other_sign); });
      return say("{},{}", count == 0 ? first - 1 : first, count);
    };
    line(say("@@ -{} +{} @@{}{}", range(hunk.old_line, '+'), range(hunk.new_line, '-'),
             hunk.path.empty() ? "" : " ", hunk.path),
         "36");
    for (const std::string& text : hunk.lines) signed_line(text);
  }

  /// For what is in no manifest, and for a report that holds no diffs.
  void field(const report::Field& field) {
    line(say("@@ {}{} @@", field.path, field.drift ? " (overwrites a live edit)" : ""), "36");
    for (const std::string& text : field.lines) {
      if (!text.starts_with('@')) signed_line(text);
    }
    if (!field.lines.empty()) return;
    const auto side = [&](char sign, const Node& value, std::string_view absent_if) {
      if (field.action == absent_if) return;
      for (const std::string& text : yaml_lines(field.redacted ? Node::secret("") : value))
        signed_line(sign + text);
    };
    side('-', field.old_value, "added");
    side('+', field.new_value, "removed");
  }

  bool color_;
  std::string out_;
};

}  // namespace

std::string diff(const report::Report& report, const Options& options) {
  DiffWriter out(options.color);
  Options of_summary = options;
  of_summary.lists_changes = false;
  of_summary.width -= std::min<std::size_t>(options.width, 2);
  const std::string summary = terminal(report, of_summary);
  for (const std::string_view line : split_lines(summary)) out.comment(line);
  for (const report::Release& release : report.releases) {
    const std::string prefix = report.releases.size() > 1 ? release_name(release) + ": " : "";
    for (const auto& [name, patch] : patches_of(release)) out.patch(patch, prefix);
  }
  return out.finish();
}

}  // namespace risk::renderers
