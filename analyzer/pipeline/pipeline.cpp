#include "analyzer/pipeline/pipeline.h"

#include <algorithm>

#include "analyzer/assess/health.h"
#include "analyzer/base/parallel.h"
#include "analyzer/model/known_crds.h"
#include "analyzer/pipeline/difference.h"
#include "analyzer/pipeline/render.h"
#include "analyzer/pipeline/snapshot/live_objects.h"
#include "analyzer/pipeline/values/causes.h"
#include "analyzer/pipeline/values/ignored_values.h"
#include "analyzer/pipeline/values/lost_values.h"
#include "analyzer/pipeline/values/narrowed_values.h"
#include "analyzer/pipeline/values/pinned_images.h"
#include "analyzer/pipeline/values/stale_copies.h"
#include "analyzer/pipeline/values/unused_values.h"
#include "analyzer/redact/hidden_values.h"

namespace risk {
namespace {

template <typename Item>
void add_all(std::vector<Item> more, std::vector<Item>& items) {
  std::ranges::move(more, std::back_inserter(items));
}

void test_values(const Proposal& proposal, const Renders& renders, std::size_t threads,
                 Inputs& inputs) {
  constexpr std::size_t most_tests = 80;  // For each chart; docs/local-use.md states it.
  ValuesFacts& facts = inputs.values;
  for (const auto& [index, before, after] : renders.chart_pairs()) {
    // A revision that is rolled back to was rendered long ago, with the values that it has.
    if (!after.can_render()) continue;
    facts.given.push_back(after.values());
    facts.chart_changes |= !have_same_source(before.chart(), after.chart());
    RenderBudget budget(most_tests, threads);
    const Reuse reuse = renders.new_parts()[index].reuse;
    if (reuse == Reuse::if_none_given || reuse == Reuse::reset_by_habit)
      add_all(find_dropped_values(before, after, budget), facts.dropped);
    add_all(find_ignored_keys(before, after, budget), facts.ignored);
    add_all(find_narrowed_keys(before, after, facts.ignored, budget), facts.narrowed);
    if (reuse == Reuse::reuse) add_all(find_hidden_defaults(before, after, budget), facts.hidden);
    add_all(find_pinned_images(before, after, budget), facts.pinned);
    if (reuse != Reuse::reuse) add_all(find_stale_copies(before, after), facts.stale);
    Node flags = proposal.new_parts[index].flag_values;
    for (const IgnoredKey& ignored : facts.ignored) flags = without_keys(flags, {&ignored.key, 1});
    add_all(find_unused_keys(flags, before, after, budget), facts.unused);
    if (budget.has_run_out()) {
      inputs.unchecked.push_back(
          say("Not all values were tested for their effect on {}: that stops after {} tests.",
              after.chart().name, most_tests));
    }
  }
}

/// Helm may quote the user's values, so they are learnt beside the manifests.
Redactor redactor_for(const Proposal& proposal, const Inputs& inputs, const Config& config) {
  Redactor redactor(inputs, config.extensions);
  for (const auto* parts : {&proposal.old_parts, &proposal.new_parts}) {
    for (const Part& part : *parts) redactor.learn(part.values);
  }
  return redactor;
}

/// The findings, and what follows from them.
struct Judgement {
  Judgement(const Inputs& inputs, std::span<const Rule* const> rules, const Config& config,
            bool looks_ahead)
      : assessment(inputs, rules, config) {
    if (looks_ahead) plan.emplace(assessment, config);
  }

  void forecast_rollback(const Config& config) {
    if (plan && !rollback && RollbackForecast::applies_to(assessment.upgrade()))
      rollback.emplace(assessment, *plan, config);
  }

  Assessment assessment;
  std::optional<Plan> plan;
  std::optional<RollbackForecast> rollback;
};

/// The plan installs the very version that was checked, even if a newer one comes out meanwhile.
Procedure pinned_procedure(const Proposal& proposal, const Renders& renders) {
  Procedure procedure = proposal.procedure;
  if (procedure.chart.empty() || renders.new_parts().size() != 1) return procedure;
  const Rendering* rendering = renders.new_parts().front().rendering.get();
  if (rendering == nullptr || is_local({proposal.new_parts.front().chart})) return procedure;
  for (ArgumentList* arguments : {&procedure.chart, &procedure.command}) {
    std::erase_if(*arguments, [](const CommandArgument& one) { return one.flag == "version"; });
    arguments->push_back({"version", rendering->chart().version});
  }
  return procedure;
}

report::Release run(const Pipeline& pipeline, const Proposal& proposal) {
  pipeline.progress("Rendering");
  const Renders renders(proposal, pipeline.threads);
  Inputs inputs = renders.inputs();
  inputs.knowledge = pipeline.config.extensions.knowledge;
  if (proposal.complete_inputs) proposal.complete_inputs(inputs);
  add_live_objects(proposal, pipeline.config.extensions, inputs);
  assume_crds(pipeline.crds, inputs);

  pipeline.progress("Checking");
  test_values(proposal, renders, pipeline.threads, inputs);
  std::vector<const Rule*> rules(pipeline.rules.begin(), pipeline.rules.end());
  // With no new manifest, there are no worlds to compare.
  if (!renders.has_new_side())
    std::erase_if(rules, [](const Rule* rule) { return rule->evidence != Evidence::run; });
  const bool looks_ahead = inputs.target.purpose == Purpose::upgrade && !proposal.has_happened;
  std::unique_ptr<Judgement> judgement;
  Redactor redactor;
  const auto judge = [&] {
    judgement = std::make_unique<Judgement>(inputs, rules, pipeline.config, looks_ahead);
  };
  run_together({judge, [&] { redactor = redactor_for(proposal, inputs, pipeline.config); }});
  if (inputs.target.rolls_back_on_failure) judgement->forecast_rollback(pipeline.config);
  if (judgement->rollback) {
    inputs.rollback_faults = judgement->rollback->faults_on_failure();
    if (!inputs.rollback_faults.empty()) judge();
  }
  Assessment& assessment = judgement->assessment;

  // The search would put refused keys back.
  if (pipeline.finds_causes && inputs.chart_refusals.empty()) {
    pipeline.progress("Looking for the values behind the findings");
    const auto findings_with = [&](const std::map<std::size_t, Manifest>& replaced) {
      Inputs trial = inputs;
      trial.new_side = renders.new_side(replaced);
      return Assessment(trial, rules, pipeline.config).found;
    };
    find_causes({renders.chart_pairs(), renders.has_same_charts(), findings_with, pipeline.threads},
                assessment);
  }
  assessment.notices = concat({proposal.notices, assessment.notices});

  if (proposal.has_cluster)
    add_all(remarks_on_health(assessment.upgrade(), pipeline.rules), assessment.notices);

  const Locate locate = [&](const report::Location& in_render, const Strings& causes) {
    const report::Location location = renders.in_templates(in_render);
    return proposal.locate ? proposal.locate(location, causes) : location;
  };
  const Presentation presentation{renders.heading(),
                                  redactor,
                                  pipeline.secrets,
                                  locate,
                                  pipeline.context,
                                  proposal.is_unfinished || manifests_differ(renders, inputs),
                                  pinned_procedure(proposal, renders)};
  report::Release release;
  run_together({[&] { judgement->forecast_rollback(pipeline.config); },
                [&] { release = describe_release(assessment, presentation); }});
  if (judgement->plan) add_outlook(*judgement->plan, judgement->rollback, presentation, release);
  return release;
}

}  // namespace

report::Release Pipeline::judge(const Proposal& proposal) const {
  const auto scrubbed = [&](const std::exception& error, const Node& more_values = {}) {
    Redactor redactor = redactor_for(proposal, {}, config);
    redactor.learn(more_values);
    return redactor.scrub(error.what());
  };
  try {
    return run(*this, proposal);
  } catch (const NothingToCompare& error) {
    throw NothingToCompare(scrubbed(error));
  } catch (const Unrenderable& error) {
    throw Unrenderable(hides_values ? say("a chart does not render. {}", hidden_text)
                                    : scrubbed(error, error.defaults),
                       error.only_old_side, error.wants_values);
  } catch (const Error& error) {
    throw Error(scrubbed(error));
  } catch (const ToolError& error) {
    throw ToolError(scrubbed(error));
  }
}

}  // namespace risk
