"""Runs the cases in testdata/rules/FAMILY/NAME/.

Each fires*.yaml and silent*.yaml is a new manifest. Comments at its top may say:

    # old: FILE        the old manifest; by default old.yaml
    # live: FILE       the snapshot; by default live.yaml if there is one, and "none" for none
    # flags: ...       more flags; --kube-version is 1.34 unless they set it
    # finds: OBJECT    the subject of one of the rule's findings, as `Kind namespace/name`; once for each
    # severity: ...    what the rule reports, if not its own severity
    # says: TEXT       text in the message or impact; repeatable
    # also: RULE       another rule that gives a warning or an error; repeatable
"""
import json
import re
import shlex
from collections import defaultdict
from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[2] / "testdata" / "rules"


def cases(pattern):
    return pytest.mark.parametrize("case", sorted(CASES.glob(f"*/*/{pattern}")),
                                   ids=lambda case: str(case.relative_to(CASES)))


def directives(case):
    found = defaultdict(list)
    for name, value in re.findall(r"^# (old|live|flags|finds|severity|says|also): (.*)$", case.read_text(), re.M):
        found[name].append(value)
    return found


def rule_of(case):
    return str(case.parent.relative_to(CASES))


def findings_of(risk, case):
    told = directives(case)
    live = told.get("live", ["live.yaml" if (case.parent / "live.yaml").exists() else "none"])[0]
    flags = shlex.split(" ".join(told["flags"])) + ([] if live == "none" else ["--live", live])
    old = told.get("old", ["old.yaml"])[0]
    return risk.release("diff", old, case.name, "--kube-version", "1.34", *flags, cwd=case.parent)["findings"]


def subject_of(finding):
    subject = finding["object"]
    return f"{subject['kind']} " + "/".join(filter(None, [subject["namespace"], subject["name"]]))


def other_alarms(findings, case):
    return {f["rule"] for f in findings if f["severity"] != "note"} - {rule_of(case)}


@pytest.fixture(scope="module")
def severities(risk):
    return {rule["id"]: rule["severity"] for rule in json.loads(risk("rules", "--format", "json").stdout)}


@cases("fires*.yaml")
def test_fires(risk, severities, case):
    told, findings = directives(case), findings_of(risk, case)
    own = [f for f in findings if f["rule"] == rule_of(case)]
    assert own, findings
    assert sorted(subject_of(f) for f in own) == sorted(told["finds"])
    assert own[0]["severity"] == told.get("severity", [severities[rule_of(case)]])[0]
    assert all(f["impact"] and f["fix"]["text"] and f["location"]["file"] for f in own)
    said = " ".join(f"{f['message']} {f['impact']}" for f in own)
    assert [text for text in told["says"] if text not in said] == [], said
    assert other_alarms(findings, case) == set(told["also"])


@cases("silent*.yaml")
def test_stays_silent(risk, case):
    findings = findings_of(risk, case)
    assert [f for f in findings if f["rule"] == rule_of(case)] == []
    assert other_alarms(findings, case) == set(directives(case)["also"])


def test_every_rule_has_a_firing_case_and_a_silent_twin(severities):
    # These need Helm or a live release: tests/integration and test_live_release.py have their cases.
    need_helm = {"apply/refused-in-dry-run", "apply/release-pending", "apply/values-refused", "values/ignored-key",
                 "values/new-default-hidden", "values/stored-value-dropped", "values/unused-key",
                 "values/image-pinned-behind", "behavior/chart-deprecated", "behavior/chart-warns",
                 "values/partly-ignored", "values/stale-copy"}
    # And these a rollback, which tests/cluster/test_plans.py has.
    need_helm |= {"apply/leftover-in-the-way", "availability/leftover-stays", "behavior/automatic-rollback-fails"}
    # And these need Argo CD as the engine: see test_git_argocd_sync.py.
    need_helm |= {"apply/last-applied-too-long", "availability/workload-recreated", "apply/project-forbids"}
    # And these a release that runs: see test_verify.py.
    need_helm |= {rule for rule in severities if rule.startswith("health/")}
    # And these a Flux repository: test_git_flux_ownership.py has theirs.
    need_helm |= {"apply/prerequisite-deleted", "data/uninstalled-on-failure"}
    assert {rule_of(case) for case in CASES.glob("*/*/fires.yaml")} == set(severities) - need_helm
    assert {rule_of(case) for case in CASES.glob("*/*/silent.yaml")} == set(severities) - need_helm
