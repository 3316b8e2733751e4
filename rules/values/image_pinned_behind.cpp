#include <algorithm>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/pods/container_change.h"

namespace risk::rules::values::image_pinned_behind {
namespace {

/// The flags that the new chart starts to give to the image.
Texts new_flags(const Upgrade& upgrade, const PinnedImage& pinned) {
  Texts flags;
  for (const SettingsChange& change : upgrade.derived<ChangedSettings>().all) {
    const Workload* workload = upgrade.after().workload(change.owner);
    if (workload == nullptr || !change.same_program) continue;
    const Node& container = workload->container(change.container);
    if (container["image"].text() != pinned.image) continue;
    for (const ChangedSetting& setting : change.settings) {
      // A script's short options are those of its tools.
      if (setting.form == ChangedSetting::Form::flag && !setting.before && setting.name.size() > 5)
        flags.push_back(as_text(setting));
    }
  }
  return flags;
}

/// The new chart counts on the entry point of its own image.
bool changes_command(const Upgrade& upgrade, const PinnedImage& pinned) {
  return std::ranges::any_of(container_changes(upgrade), [&](const ContainerChange& change) {
    return change.same_image() && change.after["image"].text() == pinned.image &&
           change.before["command"].item(0) != change.after["command"].item(0);
  });
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const PinnedImage& pinned : upgrade.inputs().values.pinned) {
    const std::string key = key_text(pinned.key);
    findings.push_back(
        {.subject = values_subject(pinned.key),
         .message = tell("{} holds the image at {}, while the chart moves on to {}", as_name(key),
                         as_value(pinned.image), as_name(pinned.charts_tag)),
         .impact = "The chart may write flags and settings that the older program does not know",
         .values_keys = {key}});
    if (const Texts flags = new_flags(upgrade, pinned); !flags.empty()) {
      findings.back().severity = Severity::warning;
      findings.back().impact = tell(
          "The chart starts to pass it {}, and most programs exit on a flag that they do not know",
          listed(flags));
    } else if (changes_command(upgrade, pinned)) {
      findings.back().severity = Severity::warning;
      findings.back().impact =
          "The chart starts it with another command, which the older image may not have";
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "values/image-pinned-behind",
    .severity = Severity::note,
    .evidence = Evidence::run,
    .summary =
        "The values pin an image to an older minor or major version than the new chart is written "
        "for.",
    .fix =
        "Move the pin along with the chart, or check that the chart still supports that version.",
    .many = "{} keys hold images behind the chart",
    .check = check};

}  // namespace risk::rules::values::image_pinned_behind
