"""`scan`, on releases as Helm has stored them."""
import json
import os
import shutil

import pytest

SETTINGS = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"


def hook(version, kind, event):
    """Helm reads a hook only when it runs, so today's server stores a release with any such API."""
    return json.dumps({"apiVersion": version, "kind": kind,
                       "metadata": {"name": event, "annotations": {"helm.sh/hook": event}}})


@pytest.fixture
def scan(risk, helm, tmp_path):
    spy = tmp_path / "bin" / "kubectl"
    spy.parent.mkdir()
    spy.write_text(f'#!/bin/sh\necho "$@" >>"{tmp_path}/calls"\nexec {shutil.which("kubectl")} "$@"\n')
    spy.chmod(0o755)

    def run(*flags, code):
        (tmp_path / "calls").write_text("")
        done = risk("scan", *flags, "--format", "json",
                    env={"HELM_BIN": helm.binary, "PATH": f"{spy.parent}:{os.environ['PATH']}"})
        assert code is None or done.returncode == code, done.stdout + done.stderr
        calls = (tmp_path / "calls").read_text().splitlines()
        assert len(calls) == len(set(calls))
        return {(one["namespace"], one["name"]): [(found["severity"], found["rule"]) for found in one["findings"]]
                for one in json.loads(done.stdout)["releases"]}
    return run


def test_each_release_is_judged_for_the_version(scan, release, namespace):
    def install(name, manifest, more=""):
        release.name = name
        (release.chart / "Chart.yaml").write_text("apiVersion: v2\nname: case\nversion: 1.0.0\n" + more)
        release.install(manifest.replace("settings", name))

    assert scan("-n", namespace, code=0) == {}
    install("empty", "")
    install("hooked", hook("batch/v1beta1", "CronJob", "pre-delete"))
    install("pinned", SETTINGS, "kubeVersion: '>=1.20.0-0 <1.90.0-0'\n")
    install("failed", SETTINGS)
    assert release.upgrade(hook("batch/v1beta1", "CronJob", "pre-upgrade"), hooks=True).returncode != 0

    def expect(hooked, pinned):
        return {(namespace, "empty"): [], (namespace, "failed"): [], (namespace, "hooked"): hooked,
                (namespace, "pinned"): pinned}

    assert scan("-n", namespace, "--kube-version", "1.24", code=0) == expect([("note", "apply/deprecated-api")], [])
    removed = [("error", "apply/unserved-api")]
    assert scan("-n", namespace, code=2) == expect(removed, [])
    everywhere = scan("-A", "--kube-version", "1.90", code=None)
    assert expect(removed, [("error", "apply/values-refused")]).items() <= everywhere.items()
