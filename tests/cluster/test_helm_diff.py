"""In helm-diff's place: under a real helmfile, and through `helm diff`."""
import os
import subprocess

import pytest

SETTINGS = """{{ with .Values.remark }}# {{ . }}
{{ end -}}
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {mode: {{ .Values.mode }}}
"""
CLAIM = """{{ if .Values.persistent }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
{{ end }}"""
HOOK = """apiVersion: v1
kind: ConfigMap
metadata: {name: hook, annotations: {helm.sh/hook: pre-upgrade}}
data: {step: {{ .Values.step }}}
"""
CALL = ["diff", "upgrade", "--allow-unreleased", "app", "chart", "--reset-values", "--detailed-exitcode"]
only_helm4 = pytest.mark.parametrize("helm", ["4"], indirect=True)


class Desk:
    """A folder with a chart, in which Helm has our plugin for `helm diff`."""

    def __init__(self, risk, helm, namespace, folder):
        self.binary, self.namespace, self.folder = helm.binary, namespace, folder
        self.env = {**os.environ, "PATH": f"{risk.path.parent}:{os.environ['PATH']}",
                    **{f"HELM_{name}_HOME": str(folder / name) for name in ("DATA", "CACHE", "CONFIG")}}
        self.write("chart/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n")
        self.write("chart/values.yaml", "{mode: slow, persistent: true, step: one}\n")
        for name, text in (("settings", SETTINGS), ("claim", CLAIM), ("hook", HOOK)):
            self.write(f"chart/templates/{name}.yaml", text)
        self.helm("plugin", "install", risk.root / "helm-diff")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def run(self, *command, code):
        done = subprocess.run(command, cwd=self.folder, env=self.env, text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, timeout=120)
        assert done.returncode == code, done.stdout
        return done.stdout

    def helm(self, *arguments, code=0):
        return self.run(self.binary, "--namespace", self.namespace, *arguments, code=code)

    def apply(self, values, *flags, code=0):
        self.write("helmfile.yaml",
                   f"releases: [{{name: app, namespace: {self.namespace}, chart: ./chart, values: [{values}]}}]\n")
        return self.run("helmfile", "apply", "--helm-binary", self.binary, "--no-color", *flags, code=code)

    def revision(self):
        return int(self.helm("get", "all", "app", "--template", "{{ .Release.Version }}"))


@pytest.fixture
def desk(risk, helm, namespace, tmp_path):
    return Desk(risk, helm, namespace, tmp_path)


def test_helmfile_applies_what_is_harmless_skips_what_is_unchanged_and_stops_before_harm(desk, kubectl):
    desk.namespace = kubectl.namespace = desk.namespace + "-new"
    desk.apply("{mode: slow}")
    claim = kubectl.get("pvc", "data")["metadata"]["uid"]

    assert "+  mode: fast" in desk.apply("{mode: fast}", "--suppress-secrets", "--context", "1", "--take-ownership")
    assert (desk.revision(), kubectl.get("configmap", "settings")["data"]) == (2, {"mode": "fast"})

    desk.apply("{mode: fast}")
    assert desk.revision() == 2

    assert "data/claim-deleted" in desk.apply("{mode: fast, persistent: false}", code=1)
    assert (desk.revision(), kubectl.get("pvc", "data")["metadata"]["uid"]) == (2, claim)

    desk.apply("{mode: fast, persistent: false}", "--diff-args", "--fail-on never")
    assert desk.revision() == 3
    kubectl("delete", "namespace", desk.namespace, "--wait=false")


def test_any_difference_in_the_text_is_exit_2(desk, kubectl):
    desk.helm("install", "app", "chart")
    desk.helm(*CALL)
    for change in ("remark=new", "step=two"):
        desk.helm(*CALL, "--set", change, code=2)

    kubectl("delete", "configmap", "settings")
    desk.helm(*CALL)
    desk.helm(*CALL, "--three-way-merge", code=2)

    desk.helm("upgrade", "app", "chart", "--set", "mode=1", code=1)
    assert "failed" in desk.helm(*CALL, code=2)


@only_helm4
def test_helm_diffs_flags_keep_their_meaning(desk):
    desk.helm("install", "app", "chart", "--set", "mode=stored")
    assert "values/stored-value-dropped" in desk.helm(*CALL, code=2)
    call = [*CALL, "--set", "mode=fast,step=two"]
    desk.helm(*call, "--include-tests", "--strip-trailing-cr", "--normalize-manifests", "--dry-run=server",
              "--api-versions", "example.com/v1", "-q", "-C", "2", code=2)
    assert "mode" not in desk.helm(*call, "--suppress", "ConfigMap", code=2)
    text = desk.helm(*call, "--suppress-output-line-regex", "step:", code=2)
    assert "+  mode: fast" in text and "hook" not in text
    assert desk.helm(*call, "--output", "json", code=2).startswith("{")
    assert desk.helm(*call, "--output", "simple", code=2).startswith("PASS")
    desk.env["HELM_DIFF_COLOR"] = "true"
    assert "\x1b[32m+  mode: fast" in desk.helm(*call, code=2)


@pytest.mark.parametrize("helm", ["3"], indirect=True)
def test_color_needs_no_value(desk):
    assert "\x1b[" in desk.helm("diff", "upgrade", "--color", "--install", "app", "chart")


@only_helm4
def test_what_helmfile_may_yet_do_is_no_error(desk, kubectl):
    desk.helm("install", "app", "chart")
    kubectl("patch", "configmap", "settings", "--patch", '{"data": {"mode": "edited"}}')
    assert "apply/field-conflict" in desk.helm(*CALL)
    desk.helm(*CALL, "--force-conflicts=false", code=1)

    desk.write("chart/templates/pod.yaml", """{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [
      {name: main, image: "web:1", envFrom: [{secretRef: {name: from-another-release}}]}]}}""")
    assert "reference/missing-object" in desk.helm(*CALL, code=2)
    desk.helm("diff", "upgrade", "app", "chart", "--force-conflicts", "--detailed-exitcode", code=1)

    desk.write("chart/templates/widget.yaml", "{apiVersion: later.example.com/v1, kind: Widget, metadata: {name: w}}")
    desk.helm(*CALL, code=1)
    assert "apply/custom-kind-not-served" in desk.helm(*CALL, "--disable-validation", code=2)


def test_revision_compares_what_is_stored(desk):
    desk.helm("install", "app", "chart")
    desk.helm("upgrade", "app", "chart", "--set", "mode=fast")
    desk.helm("upgrade", "app", "chart", "--set", "mode=last,persistent=false")
    assert "-  mode: slow\n+  mode: fast\n" in desk.helm("diff", "revision", "app", "1", "2")
    text = desk.helm("diff", "revision", "app", "1", code=2)
    assert "+  mode: last" in text and "data/claim-deleted" in text
    assert "has no revision 7; it has 3, 2 and 1" in desk.helm("diff", "revision", "app", "7", code=1)
    assert "must be a number" in desk.helm("diff", "revision", "app", "last", code=1)
