"""`render`: saved reports read back, merged and gated."""
import json

import pytest
from support.reports import change, finding, hostile_releases, release, render, report

FORMATS = ["terminal", "diff", "json", "markdown", "html", "sarif", "junit", "github", "gitlab"]

OLD = """
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce]}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: first-canary}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: before}, data: {a: b, c: d}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: files},
 data: {run.sh: "a\\nb\\nc\\n", app.json: '{"n": 1.5, "gone": null}'}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {helm.sh/chart: web-1.0.0}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: "web:1.0"}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
"""
NEW = OLD.split("---", 1)[1]
for old, new in [("first-", "second-"), ("before", "after"), ("nb", "nB"), ('1.5, "gone": null', '"é"'), ("1.0", "1.1"),
                 ("app: web", "app: shop"), ("name: web, image", "name: web, env: [{name: A, value: b}], image")]:
    NEW = NEW.replace(old, new)
CONFIG = """version: 1
ignore: [{rule: data/*, reason: Rebuilt, until: 2999-01-01}, {rule: apply/*, object: Job/none, reason: Stale}]
"""


@pytest.mark.parametrize("form", FORMATS)
def test_a_saved_report_renders_the_same_bytes(risk, tmp_path, form):
    for file, text in [("old.yaml", OLD), ("new.yaml", NEW), (".helm-risk.yaml", CONFIG)]:
        (tmp_path / file).write_text(text)
    direct = risk("diff", "old.yaml", "new.yaml", "--fail-on", "change", "--format", form,
                  "--report", "json=saved.json", cwd=tmp_path)
    again = risk("render", "saved.json", "--format", form, cwd=tmp_path)
    assert direct.returncode == 2, direct.stderr
    assert (again.returncode, again.stdout) == (2, direct.stdout)


def test_no_field_is_lost_on_the_way(risk):
    def holds(whole, part):
        if isinstance(part, dict):
            return all(holds(whole[key], value) for key, value in part.items())
        if isinstance(part, list):
            return len(whole) == len(part) and all(map(holds, whole, part))
        return whole == part

    for given in hostile_releases()[:3]:
        assert holds(json.loads(render(risk, report(given), "json"))["releases"][0], given)


def test_shards_merge_in_one_order_under_the_strictest_gate(risk, tmp_path):
    releases = [release(namespace="a", name="z"), release([finding("warning")], namespace="b", new="1", old="9"),
                release(namespace="b", new="2", old="1"), release(namespace="b", new="2", old="2")]
    (tmp_path / "1.json").write_text(report(releases[3], releases[1], failOn="error"))
    (tmp_path / "2.json").write_text(report(releases[2], releases[0], failOn="warning"))
    (tmp_path / "3.json").write_text(report(failOn="never"))
    whole = render(risk, report(*releases, failOn="warning"), "json")
    assert [one["old"] for one in json.loads(whole)["releases"]] == ["main", "9", "1", "2"]
    for files in (["1.json", "2.json", "3.json"], ["3.json", "2.json", "1.json"]):
        done = risk("render", *files, "--format", "json", cwd=tmp_path)
        assert (done.returncode, done.stdout) == (2, whole)


@pytest.mark.parametrize("given, flags, code", [
    (release([finding("warning")]), [], 0),
    (release([finding()]), [], 2),
    (release([finding()]), ["--fail-on", "never"], 0),
    (release([], [change()]), ["--fail-on", "change"], 2),
    (release(error="broken"), ["--fail-on", "never"], 1),
])
def test_the_exit_code_is_the_gates(risk, given, flags, code):
    assert risk("render", "-", *flags, stdin=report(given, verdict="pass")).returncode == code


def test_unknown_keys_are_skipped(risk):
    later = report(release([finding(confidence=[1])], owner={}), extra=1)
    assert render(risk, later, "json") == render(risk, report(release([finding()])), "json")


@pytest.mark.parametrize("text, words", [
    ("", "saved.json"),
    ('{"schemaVersion": 1,\n"releases": [', "saved.json:2"),
    ("[]", "no helm-risk report"),
    ('{"schemaVersion": 2, "releases": []}', "newer"),
    ('{"schemaVersion": 1}', "releases"),
    ('{"schemaVersion": 1,\n"releases": [\n7]}', "saved.json:3"),
    (report({"name": "shop"}), "findings"),
    (report(release(unchecked=[1])), "unchecked"),
    (report(release([finding("fatal")])), "severity"),
    (report(release([finding(location={"line": 2 ** 40})])), "line"),
    (report(release([], [change(action="moved")])), "action"),
    (report(failOn="sometimes"), "failOn"),
])
def test_a_bad_report_is_refused(risk, tmp_path, text, words):
    (tmp_path / "saved.json").write_text(text)
    done = risk("render", "saved.json", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "") and words in done.stderr
