"""The plan and the verdict on a rollback, from files. tests/cluster/test_plans.py runs such plans."""
import json
import os
import subprocess

import pytest
from support.reports import HOSTILE, release, render, report

PHASES = ["backup", "prepare", "upgrade", "verify", "undo"]


def database(image="postgres:15.4", size="1Gi", label="app", replicas=2):
    return {"apiVersion": "apps/v1", "kind": "StatefulSet", "metadata": {"name": "db"}, "spec": {
        "serviceName": "db", "replicas": replicas, "selector": {"matchLabels": {label: "db"}},
        "template": {"metadata": {"labels": {label: "db"}}, "spec": {"containers": [
            {"name": "db", "image": image, "volumeMounts": [{"name": "data", "mountPath": "/var/lib/postgresql"}]}]}},
        "volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": claim("", size)["spec"]}]}}


def claim(name, size="1Gi"):
    return {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": name, "namespace": "default"},
            "spec": {"accessModes": ["ReadWriteOnce"], "storageClassName": "disk",
                     "resources": {"requests": {"storage": size}}}}


def storage_class(grows):
    return {"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": "disk"},
            "provisioner": "example.com/disk", "allowVolumeExpansion": grows}


SETTINGS = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}}
ELSEWHERE = {**database(), "metadata": {"name": "other", "namespace": "elsewhere"}}


@pytest.fixture
def diff(risk, tmp_path):
    def run(old, new, *flags, live=None, form="json"):
        for name, objects in (("old", old), ("new", new), ("live", live or [])):
            (tmp_path / f"{name}.yaml").write_text("\n---\n".join(map(json.dumps, objects)))
        done = risk("diff", "old.yaml", "new.yaml", "--kube-version=1.34", "--helm-version=4", *flags,
                    *(["--live=live.yaml"] if live else []), "--format", form, cwd=tmp_path)
        assert done.returncode != 1, done.stderr
        return json.loads(done.stdout)["releases"][0] if form == "json" else done.stdout
    return run


def commands(found, phase):
    return [command for step in found["plan"]["steps"] if step["phase"] == phase for command in step["commands"]]


def fingerprints(found, rule):
    return [finding["fingerprint"] for finding in found["findings"] if finding["rule"] == rule]


def test_a_routine_upgrade_has_no_plan_and_can_go_back(diff):
    found = diff([database()], [database("postgres:15.5")])
    assert (found["plan"], found["rollback"]) == (None, {"verdict": "works", "reasons": []})
    assert diff([], [database()])["rollback"] is None


def test_each_claim_is_grown_before_anything_is_deleted(diff):
    found = diff([database()], [database(size="2Gi")])
    assert [command.split()[1:4] for command in commands(found, "prepare")] == [
        ["patch", "persistentvolumeclaim", "data-db-0"], ["patch", "persistentvolumeclaim", "data-db-1"],
        ["delete", "statefulset", "db"]]
    steps = found["plan"]["steps"]
    assert [step["phase"] for step in steps] == sorted((step["phase"] for step in steps), key=PHASES.index)
    assert {step["phase"] for step in steps} == set(PHASES)
    assert all(step["destructive"] for step in steps if " delete " in " ".join(step["commands"]))
    assert (found["plan"]["remaining"], found["rollback"]["verdict"]) == ([], "refused")
    assert [command.split()[1] for command in commands(found, "undo")] == ["delete", "rollback", "verify"]


def test_a_snapshot_shows_which_claims_there_are_and_whether_they_can_grow(diff):
    claims = [claim("data-db-0", "2Gi"), claim("data-db-1"), claim("data-db-5"), claim("data-db-other-0")]
    found = diff([database()], [database(size="2Gi")], live=[*claims, storage_class(True)])
    assert [command.split()[3] for command in commands(found, "prepare")] == ["data-db-1", "data-db-5", "db"]
    found = diff([database()], [database(size="2Gi")], live=[*claims, storage_class(False)])
    assert commands(found, "prepare") == []
    assert found["plan"]["remaining"] == fingerprints(found, "apply/immutable-field")


def test_deleting_a_workload_does_not_resolve_harm_to_its_data(diff):
    old, new = [database()], [database("postgres:17.2", label="name")]
    found = diff(old, new)
    [major] = fingerprints(found, "data/database-major-version")
    assert found["plan"]["remaining"] == [major]
    assert [step["findings"] for step in found["plan"]["steps"] if step["phase"] == "prepare"][0] == [major]
    assert diff(old, new, "--accept", major)["plan"]["remaining"] == []


@pytest.mark.parametrize("left, errors", [([claim("data-db-0")], 1), ([claim("unrelated")], 0)])
def test_a_check_after_the_deletion_sees_the_claims_that_are_left(diff, left, errors):
    found = diff([database()], [database("postgres:17.2", label="name")], live=[ELSEWHERE, *left])
    assert len(fingerprints(found, "data/database-major-version")) == errors
    assert fingerprints(found, "apply/immutable-field") == [] and found["rollback"]["verdict"] == "refused"


def test_an_error_that_a_step_uncovers_remains(diff):
    def deployment(**volume):
        workload = {**database("example.com/files:1"), "kind": "Deployment"}
        workload["spec"] = {key: workload["spec"][key] for key in ("selector", "template")}
        workload["spec"]["template"]["spec"]["volumes"] = [{"name": "data", **volume}]
        return workload
    found = diff([claim("old"), deployment(persistentVolumeClaim={"claimName": "old"})],
                 [claim("new"), deployment(persistentVolumeClaim={"claimName": "new"})])
    [uncovered] = found["plan"]["remaining"]
    assert uncovered not in [finding["fingerprint"] for finding in found["findings"]]
    [decision] = [step for step in found["plan"]["steps"] if step["findings"] == [uncovered]]
    assert "mounts claim new" in decision["text"] and decision["commands"] == []
    assert not any(" delete " in command for command in commands(found, "prepare"))


@pytest.mark.parametrize("old, new, verdict", [
    ([SETTINGS], [SETTINGS, claim("files")], "harmful"),
    ([claim("files")], [claim("files", "2Gi")], "refused"),
    ([database()], [database("postgres:17.2")], "harmful"),
    ([database("example.com/store:1.0.0")], [database("example.com/store:2.0.0")], "unknown"),
    ([SETTINGS, database()], [database()], "works"),
])
def test_the_verdict_on_a_rollback(diff, old, new, verdict):
    rollback = diff(old, new)["rollback"]
    assert (rollback["verdict"], bool(rollback["reasons"])) == (verdict, verdict != "works")


def test_the_formats_for_people_show_the_steps_and_the_rollback(diff):
    for form in ("terminal", "markdown", "html"):
        shown = diff([database()], [database(size="2Gi")], form=form)
        assert "but leave its pods running" in shown and "would be refused" in shown
    assert "<details><summary><b>Plan:</b>" in diff([database()], [database(size="2Gi")], form="markdown")
    assert "Plan " not in diff([database()], [database("postgres:17.2")], form="terminal")


def test_a_saved_plan_gives_the_same_script(risk, diff):
    found = diff([database()], [database(size="2Gi")])
    assert render(risk, report(found), "script") == diff([database()], [database(size="2Gi")], form="script")


@pytest.fixture
def run_script(tmp_path):
    """With a kubectl that notes its verb, and fails for the one in FAILS."""
    for name in ("kubectl", "helm", "helm-risk"):
        (tmp_path / name).write_text('#!/bin/sh\necho "$1" >>calls\n[ "$1" != "$FAILS" ]\n')
        (tmp_path / name).chmod(0o755)

    def run(script, answers, *arguments, fails=""):
        (tmp_path / "calls").write_text("")
        (tmp_path / "plan.sh").write_text(script)
        done = subprocess.run(["bash", "plan.sh", *arguments], input="\n".join(answers), text=True, cwd=tmp_path,
                              env={"PATH": f"{tmp_path}:{os.environ['PATH']}", "FAILS": fails}, capture_output=True)
        return done.returncode, (tmp_path / "calls").read_text().split()
    return run


def test_the_script_asks_before_it_deletes_and_stops_at_a_failure(diff, run_script):
    script = diff([database(replicas=1)], [database(replicas=1, size="2Gi")], form="script")
    assert run_script(script, "yyy") == (0, ["get", "patch", "delete", "verify"])
    assert run_script(script, "yn") == run_script(script, "y") == (1, ["get", "patch"])
    assert run_script(script, "yyy", fails="patch") == (1, ["get", "patch"])
    assert run_script(script, "yy", "undo") == (0, ["delete", "rollback", "verify"])


def test_the_script_does_nothing_while_an_error_remains(diff, run_script):
    assert run_script(diff([database()], [database("postgres:17.2", "2Gi")], form="script"), "y" * 9) == (1, [])


@pytest.mark.parametrize("text", [*HOSTILE, "$(kubectl a)", "'; kubectl a; '", "\nkubectl a"])
def test_text_stays_text_in_a_script(risk, run_script, text):
    steps = [{"phase": phase, "text": text, "commands": lines} for phase, lines in (("prepare", []), ("undo", [":"]))]
    saved = report(release(name=text, plan={"steps": steps}, rollback={"verdict": "harmful", "reasons": [text]}))
    script = render(risk, saved, "script")
    assert "\x1b" not in script
    assert run_script(script, "y") == run_script(script, "", "undo") == (0, [])


def test_many_remedies_of_one_kind_are_one_step(diff):
    found = diff([SETTINGS, *(claim(f"data-{number}") for number in range(5))], [SETTINGS])
    [step] = [step for step in found["plan"]["steps"] if step["phase"] == "prepare"]
    assert len(step["commands"]) == len(step["findings"]) == 5 and "default/data-4" in step["text"]


def test_a_control_character_in_a_name_reaches_kubectl_but_not_the_terminal(diff):
    def binding(role):
        return {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "RoleBinding",
                "metadata": {"name": "a'\x1b[2J\nb"}, "roleRef": {"kind": "ClusterRole", "name": role}}
    [command] = commands(diff([binding("view")], [binding("edit")]), "prepare")
    assert command.isprintable()
    assert subprocess.check_output(["bash", "-c", f'kubectl() {{ printf %s "$3"; }}; {command}']) == b"a'\x1b[2J\nb"
