#include <optional>
#include <vector>

#include "analyzer/kube/validation/kinds.h"
#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

constexpr std::int64_t most_indexes = 100000;

/// How many indexes a text such as "1,3-5" names; nothing unless they rise and stay below `end`.
std::optional<std::int64_t> count_indexes(std::string_view text, std::int64_t end) {
  std::int64_t count = 0;
  std::int64_t previous = -1;
  if (text.empty()) return count;
  for (const std::string_view interval : split(text, ',')) {
    const std::vector<std::string_view> bounds = split(interval, '-');
    if (bounds.empty() || bounds.size() > 2) return std::nullopt;
    std::int64_t first = -1;
    for (const std::string_view bound : bounds) {
      const std::optional<std::int64_t> index =
          parse_integer(bound.substr(bound.starts_with('+') ? 1 : 0));
      if (!index || *index <= previous || *index >= end) return std::nullopt;
      previous = *index;
      if (first < 0) first = *index;
    }
    count += previous - first + 1;
  }
  return count;
}

void check_exit_codes(const Field& codes, const Field& pod_spec) {
  codes.required({"operator", "values"})["operator"].one_of({"In", "NotIn"});
  const Field name = codes["containerName"];
  name.must(!name.exists() || has_container(pod_spec, name.text()),
            "name one of the pod's containers");
  std::optional<std::int64_t> previous;
  for (const Field& code : codes["values"].at_most_items(255).items()) {
    code.must(code.integer() != 0 || codes["operator"].text() != "In", "not be 0 with operator In");
    code.must(!code.integer() || previous < code.integer(), "be more than the code before it");
    previous = code.integer();
  }
}

void check_failure_policy(const Field& policy, const Field& spec) {
  if (!policy.exists()) return;
  const Field pod_spec = spec["template"]["spec"];
  pod_spec["restartPolicy"].must(pod_spec["restartPolicy"].text() == "Never",
                                 "be Never with a podFailurePolicy");
  const Field replacement = spec["podReplacementPolicy"].since(29);
  replacement.must(replacement.node().text_or("Failed") == "Failed",
                   "be Failed with a podFailurePolicy");
  for (const Field& rule : policy["rules"].at_most_items(20).items()) {
    const Field action = rule["action"];
    action.required().one_of({"FailJob", "FailIndex", "Ignore", "Count"});
    action.reject_if(action.text() == "FailIndex" && !spec["backoffLimitPerIndex"].exists(),
                     "can be FailIndex only with backoffLimitPerIndex");
    rule.exactly_one_of({"onExitCodes", "onPodConditions"});
    check_exit_codes(rule["onExitCodes"], pod_spec);
    for (const Field& condition : rule["onPodConditions"].at_most_items(20).items()) {
      condition["type"].required().is(qualified_name);
      condition["status"].one_of({"True", "False", "Unknown"});
    }
  }
}

void check_indexes(const Field& spec) {
  const Field mode = spec["completionMode"].since(22);
  mode.not_empty().one_of({"NonIndexed", "Indexed"});
  const Field per_index = spec["backoffLimitPerIndex"].since(29);
  const Field most_failed = spec["maxFailedIndexes"].since(29);
  const Field success = spec["successPolicy"].since(31);
  if (mode.text() != "Indexed") {
    for (const Field& field : {per_index, most_failed, success}) {
      field.forbidden("unless completionMode is Indexed");
    }
    return;
  }
  const std::int64_t completions = spec["completions"].required().integer().value_or(most_indexes);
  spec["parallelism"].within(0, most_indexes);
  per_index.at_least(0);
  most_failed.within(0, completions);
  if (!per_index.exists()) most_failed.forbidden("without backoffLimitPerIndex");
  for (const Field& rule : success.required({"rules"})["rules"].at_most_items(20).items()) {
    rule.reject_if(!rule["succeededIndexes"].exists() && !rule["succeededCount"].exists(),
                   "needs succeededIndexes or succeededCount");
    const Field indexes = rule["succeededIndexes"];
    const std::optional<std::int64_t> count = count_indexes(indexes.text(), completions);
    indexes.must(count.has_value(), "be rising indexes below completions, such as 1,3-5");
    rule["succeededCount"].within(0, indexes.exists() ? count.value_or(completions) : completions);
  }
}

void check_job_spec(const Field& spec) {
  for (const std::string_view key :
       {"parallelism", "completions", "activeDeadlineSeconds", "backoffLimit"}) {
    spec[key].at_least(0);
  }
  spec["ttlSecondsAfterFinished"].since(21).at_least(0);
  spec["podReplacementPolicy"].since(29).not_empty().one_of({"TerminatingOrFailed", "Failed"});
  spec["managedBy"].since(32).not_empty().is(domain_prefixed_path);
  const Field policy = spec["template"]["spec"]["restartPolicy"];
  policy.reject_if(policy.node().text_or("Always") == "Always",
                   "must be set to OnFailure or Never in a Job");
  check_pod_template(spec["template"]);
  check_indexes(spec);
  check_failure_policy(spec["podFailurePolicy"].since(26), spec);
}

/// The server labels the pods with the Job's name and id, and selects them by the id.
void check_generated_selector(const Field& object) {
  const Field name = object["metadata"]["name"];
  name.must(name.text().size() <= 63, "have at most 63 characters to fit its pods' job-name label");
  const Field spec = object["spec"];
  for (const Field& label : spec["selector"]["matchLabels"].entries()) {
    label.reject_if(!label.key().ends_with("job-name") || label.text() != name.text(),
                    "is not allowed unless manualSelector is true");
  }
  const Field label = spec["template"]["metadata"]["labels"]["job-name"];
  label.must(!label.exists() || !name.is_set() || label.text() == name.text(), "be the Job's name");
}

}  // namespace

void check_job(const Field& object) {
  const Field spec = object["spec"];
  check_job_spec(spec);
  check_label_selector(spec["selector"]);
  // An existing Job that states no selector has the one that the server generated.
  if (spec["manualSelector"].is_true() && (object.creating() || spec["selector"].exists())) {
    check_selects_template(spec, spec["selector"].required().node());
  } else if (object.creating()) {
    check_generated_selector(object);
  }
}

void check_cron_job(const Field& object) {
  const Field name = object["metadata"]["name"];
  name.must(!object.creating() || name.text().size() <= 52, "have at most 52 characters");
  const Field spec = object["spec"];
  const Field schedule = spec["schedule"];
  const Field zone = spec["timeZone"].since(25);
  check_schedule(schedule.required());
  check_time_zone(zone);
  schedule.must(!contains(schedule.text(), "TZ") || (spec.before(29) && !zone.exists()),
                "leave its time zone to spec.timeZone");
  spec["concurrencyPolicy"].one_of({"Allow", "Forbid", "Replace"});
  for (const std::string_view key :
       {"startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"}) {
    spec[key].at_least(0);
  }
  const Field job = spec["jobTemplate"]["spec"];
  check_job_spec(job);
  job["selector"].forbidden("in a CronJob");
  job["manualSelector"].must(!job["manualSelector"].is_true(), "be false in a CronJob");
}

}  // namespace risk::validation
