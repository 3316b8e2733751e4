"""Manifests as people save them give the same report as clean ones, or an error that names the cause."""
import json
import subprocess
import sys

import pytest
import yaml

HEADER = ('Release "app" has been upgraded. Happy Helming!\nNAME: app\nLAST DEPLOYED: Mon Jan  5 10:00:00 2026\n'
          "NAMESPACE: ci\nSTATUS: pending-upgrade\nREVISION: 2\nTEST SUITE: None\n")
NOTES = "\nNOTES:\n1. Get the URL: run {this}\n---\n  , and: [then\n"
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n"


def as_list(text):
    return {"apiVersion": "v1", "kind": "List", "items": [d for d in yaml.safe_load_all(text) if d]}


FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "pulled": lambda text: ("Pulled: example.com/app:1.0.0\nDigest: sha256:ab\n" + text).encode(),
    "dry-run": lambda text: (HEADER + "HOOKS:\nMANIFEST:\n" + text + NOTES).encode(),
    "dry-run-debug": lambda text: (HEADER + "USER-SUPPLIED VALUES:\na: 1\n\nCOMPUTED VALUES:\na: 1\n\nHOOKS:\n"
                                   "MANIFEST:\n" + text + NOTES).encode(),
    "dry-run-json": lambda text: json.dumps({"name": "app", "info": {}, "manifest": text}).encode(),
    "no-final-newline": lambda text: text.rstrip().encode(),
    "list": lambda text: yaml.safe_dump(as_list(text)).encode(),
    "json": lambda text: json.dumps(as_list(text), indent="\t").encode(),
    "json-array": lambda text: json.dumps(as_list(text)["items"]).encode(),
}


@pytest.fixture
def demo(risk):
    return risk.root / "testdata" / "demo"


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_equals_the_clean_file(risk, demo, tmp_path, form):
    saved = tmp_path / "sauvé ici.yaml"
    saved.write_bytes(FORMS[form]((demo / "new.yaml").read_text()))
    assert risk.release("diff", demo / "new.yaml", saved)["changes"] == []
    assert risk.release("diff", demo / "old.yaml", saved)["changes"] != []


def test_folders_standard_input_and_pipes(risk, demo, tmp_path):
    text = (demo / "new.yaml").read_text()
    for number, document in enumerate(text.split("\n---\n")):
        (tmp_path / str(number)).mkdir()
        (tmp_path / str(number) / "part.yml").write_text(document + "\n")
    (tmp_path / "NOTES.txt").write_text("not: [a manifest")
    assert risk.release("diff", tmp_path, "-", stdin=text)["changes"] == []
    piped = subprocess.run(["bash", "-c", '"$0" diff <(cat "$1") <(cat "$1")', risk.path, demo / "new.yaml"],
                           capture_output=True, text=True)
    assert piped.stdout.startswith("PASS  no changes")


def test_an_empty_side_is_an_install_or_an_uninstall(risk, demo):
    assert {c["action"] for c in risk.release("diff", "-", demo / "new.yaml")["changes"]} == {"added"}
    assert {c["action"] for c in risk.release("diff", demo / "new.yaml", "-")["changes"]} == {"removed"}


def test_what_the_server_adds_to_a_saved_object_is_no_change(risk, tmp_path):
    (tmp_path / "got.yaml").write_text(MAP + "  namespace: default\n  uid: u\n  resourceVersion: '7'\n")
    assert risk.release("diff", tmp_path / "got.yaml", "-", stdin=MAP)["changes"] == []


def test_hooks_tests_crds_and_kept_objects_are_told_apart(risk):
    def annotated(name, annotation):
        return MAP.replace("name: a", f"name: {name}") + f"  annotations: {{{annotation}}}\n"
    old = "---\n".join([annotated("hook", "helm.sh/hook: pre-upgrade"), annotated("test", "helm.sh/hook: test-success"),
                        annotated("kept", "helm.sh/resource-policy: keep"), "# Source: c/crds/a.yaml\n", MAP])
    changes = risk.release("diff", "-", "/dev/null", stdin=old)["changes"]
    assert {c["object"]["name"]: (c["lifecycle"], c["action"]) for c in changes} == {
        "a": ("crds", "kept"), "hook": ("hook", "removed"), "test": ("test", "removed"), "kept": ("managed", "kept")}


ALIASES = f"a: &a {'x' * 2 ** 16}\nb: [{'*a, ' * 640}]\n"  # 40 MiB
BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(11))

BAD = {
    "broken": (MAP + "---\n" + MAP + "data:\n  a: b: c\n", ":11: broken YAML"),
    "lone-comma": (MAP + "---\n, a\n", ":6: broken YAML"),
    "open-quote": (MAP + 'data:\n  a: "b\n  c: d\n', ":6: broken YAML: a quote"),
    "tab": (MAP + "data:\n\ta: b\n", ":6: broken YAML"),
    "no-kind": ("apiVersion: v1\nmetadata: {name: a}\n", ":1: the object has no `kind`"),
    "no-name": (MAP + "---\napiVersion: v1\nkind: Secret\n", ":6: the Secret has no `metadata.name`"),
    "template": (MAP + "data:\n  {{- toYaml .Values.data | nindent 2 }}\n", ":6: this is a template"),
    "quoted-template": (MAP.replace("name: a", 'name: "{{ .Release.Name }}"'), ":4: this is a template"),
    "values": ("replicaCount: 2\nimage: {tag: a}\n", ":1: no `apiVersion` or `kind`: this looks like a values file"),
    "helm-error": ("Error: release: not found\n", ":1: this is an error message from Helm"),
    "cut-json": ('{"kind": "List",\n "items": [{"kind":', ":2: the JSON is cut off"),
    "latin-1": (MAP + "# caf\xe9\n", ":5: this is not valid UTF-8"),
    "deep-flow": ("a: " + "[" * 100_000, ":1: nested deeper than the limit of 200"),
    "deep-block": ("- " * 100_000, ":1: nested deeper than the limit of 200"),
    "deep-json": ('{"a":' * 100_000, ":1: nested deeper than the limit of 200"),
    "alias-bomb": (BOMB, "aliases expand past the limit of 64 MiB"),
    "aliases-add-up": ("c:\n" + "- 1\n" * 50_000 + ALIASES + "---\n" + ALIASES, ":50006: aliases expand"),
    "long-json-list": ('{"kind": "List", "items": [\n' + '{"a": "[,"},\n' * 100_001, ":100001: a list has more than"),
    "long-yaml-list": ("kind: List\nitems:\n" + "- a:\n  - b\n" * 100_001, ":200003: a list has more than"),
    "many-objects": ("a: 1\n---\n" * 100_001, "more than the limit of 100000 objects"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input_gets_file_line_and_cause(risk, tmp_path, name):
    text, cause = BAD[name]
    (tmp_path / "bad.yaml").write_bytes(text.encode("latin-1"))
    done = risk("diff", "/dev/null", "bad.yaml", "--report", "json=report.json", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("helm-risk: bad.yaml:") and cause in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.yaml", "report.json"]
    assert json.loads((tmp_path / "report.json").read_text())["verdict"] == "error"


@pytest.mark.parametrize("text", ["", "\ufeff\r\n", "---\n"])
def test_a_snapshot_that_a_failed_export_left_empty_does_not_pass(risk, demo, tmp_path, text):
    (tmp_path / "live.yaml").write_text(text)
    done = risk("diff", demo / "old.yaml", demo / "new.yaml", "--live", "live.yaml", cwd=tmp_path)
    assert done.returncode == 1 and "live.yaml: the snapshot is empty" in done.stderr


def test_a_list_with_no_items_is_a_snapshot(risk, demo):
    done = risk("diff", demo / "old.yaml", demo / "new.yaml", "--live", "-", stdin="kind: List\nitems: []\n")
    assert done.returncode == 0 and "The snapshot does not cover" in done.stdout


def test_the_items_of_many_short_lists_do_not_add_up(risk):
    items = "".join(f"- kind: ConfigMap\n  apiVersion: v1\n  metadata: {{name: a{n}}}\n  x:\n" + "  - a\n" * 60_000
                    for n in range(2))
    assert len(risk.release("diff", "-", "/dev/null", stdin="kind: List\nitems:\n" + items)["changes"]) == 2


def test_a_missing_or_huge_file_is_named(risk, tmp_path):
    done = risk("diff", "gone.yaml", "/dev/null", cwd=tmp_path)
    assert done.returncode == 1 and "gone.yaml: cannot read: no such file" in done.stderr
    with open(tmp_path / "huge.yaml", "wb") as huge:
        huge.truncate(1 << 30)
    assert "huge.yaml: larger than the limit of 256 MiB" in risk("diff", "huge.yaml", "/dev/null", cwd=tmp_path).stderr


@pytest.mark.parametrize("zone, code", [("Europe/Berlin", 0), ("US/Eastern", 0), ("Etc/GMT+5", 0), ("Europe/Munich", 2),
                                        ("Europe", 2)])
def test_time_zones_are_those_of_tzdata(risk, zone, code):
    pod = {"restartPolicy": "Never", "containers": [{"name": "job", "image": "example.com/job:1"}]}
    spec = {"schedule": "@daily", "timeZone": zone, "jobTemplate": {"spec": {"template": {"spec": pod}}}}
    job = {"apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": "job"}, "spec": spec}
    done = risk("diff", "/dev/null", "-", "--kube-version", "1.34", stdin=json.dumps(job))
    assert (done.returncode, "time zone" in done.stdout) == (code, code == 2)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_running_out_of_memory_is_an_error_and_no_crash(risk, tmp_path):
    with open(tmp_path / "large.yaml", "wb") as file:
        file.truncate(200 << 20)

    def limited(*arguments):
        return subprocess.run(["sh", "-c", 'ulimit -v 150000 && exec "$@"', "sh", risk.path, *arguments],
                              cwd=tmp_path, capture_output=True, text=True)

    if limited("--version").returncode != 0:
        pytest.skip("a sanitizer reserves more than the limit")
    done = limited("diff", "large.yaml", "large.yaml")
    assert (done.returncode, done.stderr) == (1, "helm-risk: out of memory\n")
