#include <algorithm>
#include <map>
#include <optional>

#include "analyzer/base/unicode.h"
#include "analyzer/report/gate.h"
#include "analyzer/report/plan_text.h"
#include "renderers/formats.h"

namespace risk::renderers {
namespace {

using report::Phase;
using report::PlanStep;
using report::Release;

constexpr std::string_view script_frame = R"(#!/usr/bin/env bash
# An upgrade plan by helm-risk. Read it, then run it with bash; add the word `undo` to go back.
# It stops at the first failure, and asks before each step that deletes or stops something.
# It holds for the cluster as it was checked. After a failure or a pause, make a new one.
set -euo pipefail
umask 077

step() {{ printf '\n== %s\n' "$1"; }}
stop() {{ printf '%s\n' "$@" >&2; exit 1; }}
confirm() {{
  local answer
  step "$1"
  printf '%s [y/N] ' "$2"
  read -r answer || true
  [[ $answer == [yY]* ]] || stop 'Stopped.'
}}

forward() {{
{}}}

undo() {{
{}}}

case ${{1:-}} in
  '') forward ;;
  undo) undo ;;
  *) stop 'The only argument is: undo' ;;
esac
)";

std::string call(std::string_view function, const Strings& texts) {
  std::string line = say("  {}", function);
  for (const std::string& text : texts)
    line += (texts.size() > 2 ? " \\\n    " : " ") + shell_quote(printable(text));
  return line + "\n";
}

std::string comment(std::string_view text) { return say("  # {}\n", printable(text)); }

std::string step_lines(const PlanStep& step) {
  std::string lines = step.commands.empty() ? call("confirm", {step.text, "Done?"})
                      : step.destructive    ? call("confirm", {step.text, "Go ahead?"})
                                            : call("step", {step.text});
  for (const std::string& command : step.commands) lines += say("  {}\n", command);
  return lines;
}

std::string plan_lines(const Release& release, bool is_undo) {
  std::string lines;
  std::optional<Phase> phase;
  const report::Decisions decisions(*release.plan);
  for (const PlanStep& step : release.plan->steps) {
    if ((step.phase == Phase::undo) != is_undo || decisions.has(step)) continue;
    if (step.phase != phase)
      lines += "\n" + comment(say("{}: {}", release_name(release), step.phase));
    phase = step.phase;
    lines += step_lines(step);
  }
  return lines;
}

/// Whatever would stop the script later stops it before its first change.
std::string preconditions(const report::Report& report) {
  Strings decisions;
  std::string variables;
  for (const Release& release : report.releases) {
    if (release.error) decisions.push_back(say("{} was not analysed.", release_name(release)));
    if (!release.plan) continue;
    const report::Decisions open(*release.plan);
    std::map<std::string_view, std::string_view> texts;
    for (const PlanStep& step : release.plan->steps) {
      if (open.has(step)) texts.emplace(step.findings.front(), step.text);
    }
    for (const std::string& fingerprint : release.plan->remaining) {
      const std::string_view text =
          texts.try_emplace(fingerprint, "An error remains.").first->second;
      decisions.push_back(say("{} [{}]", text, fingerprint));
    }
    for (const std::string& name : release.plan->variables) {
      variables += say("  printenv {} >/dev/null ||{}", shell_quote(printable(name)),
                       call("stop", {say("Export {} first.", name)}).substr(1));
    }
  }
  std::string lines;
  if (!decisions.empty()) {
    decisions.insert(decisions.begin(), "The plan cannot resolve these, so nothing was changed.");
    decisions.emplace_back("Mend each, or pass its fingerprint to --accept, and make a new plan.");
    lines = call("stop", decisions);
  }
  if (!variables.empty())
    lines += comment("Your command has values that a script must not hold.") + variables;
  if (!report::is_complete(report))
    lines +=
        call("confirm", {"Not all that changes could be checked: see the report", "Go ahead?"});
  return lines;
}

}  // namespace

std::string script(const report::Report& report, const Options& /*options*/) {
  std::string forward;
  std::string undo;
  for (const Release& release : report.releases) {
    if (!release.plan) continue;
    forward += plan_lines(release, false);
    if (const std::string line = report::rollback_line(release); !line.empty())
      undo += comment(say("A plain rollback of {} {}.", release_name(release), line));
    undo += plan_lines(release, true);
  }
  if (forward.empty()) forward = call("step", {"There is nothing to prepare: go ahead as usual."});
  return say(script_frame, preconditions(report) + forward,
             undo + call("step", {"No steps are left."}));
}

}  // namespace risk::renderers
