"""--force and its kin, and objects that are sent twice: each verdict is held against the real command."""
import json
import subprocess

import pytest
from differential.objects import CLAIM, POD, changed, controller, manifest

SETTINGS = manifest("v1", "ConfigMap", "settings", data={"mode": "fast"})
SLOWER = changed(SETTINGS, "data.mode", "slow")
WEB = controller("Deployment", "web", {"app": "web"}, replicas=0)
JOB = manifest("batch/v1", "Job", "migrate", spec={
    "suspend": True, "template": {"spec": {**POD, "restartPolicy": "Never"}}})
DATA = manifest("v1", "PersistentVolumeClaim", "data", spec=CLAIM["spec"])
FLAGS_REFUSED = ["apply/flags-refused"]


class Shop:
    """A release, and a chart that renders the objects that it was last given."""

    def __init__(self, risk, kubectl, chart):
        self.risk, self.kubectl, self.chart = risk, kubectl, chart
        (chart / "templates").mkdir(parents=True)
        (chart / "Chart.yaml").write_text("apiVersion: v2\nname: shop\nversion: 1.0.0\n")

    def holding(self, *objects):
        (self.chart / "templates" / "all.yaml").write_text("\n---\n".join(map(json.dumps, objects)))
        return self

    def command(self, verb, flags, name="shop"):
        return [verb, name, *([] if verb == "rollback" else [self.chart]), *flags, "-n", self.kubectl.namespace]

    def helm(self, major, verb, *flags, name="shop"):
        subprocess.run([f"helm{major}", *self.command(verb, flags, name)], check=True)

    def alarms(self, major, verb, *flags):
        """The rules that warn or fail. Helm then runs the command, and must fail just if one is a rejection."""
        command = self.command(verb, flags)
        found = self.risk.release(*command, env={"HELM_BIN": f"helm{major}"})["findings"]
        self.findings = [finding for finding in found if finding["severity"] != "note"]
        done = subprocess.run([f"helm{major}", *command], capture_output=True, text=True)
        refused = any(f["severity"] == "error" and f["rule"].startswith("apply/") for f in self.findings)
        assert refused == bool(done.returncode), (self.findings, done.stderr)
        return sorted({finding["rule"] for finding in self.findings})


@pytest.fixture
def shop(risk, kubectl, tmp_path):
    return Shop(risk, kubectl, tmp_path / "chart").holding(SETTINGS)


@pytest.mark.parametrize("installer, major, verb, flags, refused", [
    (3, 3, "upgrade", "--force", False),
    (3, 3, "upgrade", "--force-replace", True),
    (3, 3, "upgrade", "--server-side=false", True),
    (3, 3, "upgrade", "--rollback-on-failure", True),
    (3, 3, "rollback", "--force-conflicts", True),
    (4, 3, "upgrade", "--force", False),
    (3, 4, "upgrade", "--force", False),
    (3, 4, "upgrade", "--force-conflicts", True),
    (3, 4, "upgrade", "--force-conflicts --server-side=true", False),
    (3, 4, "upgrade", "--force-replace --server-side=true", True),
    (3, 4, "upgrade", "--force-replace --force-conflicts=false", True),
    (3, 4, "rollback", "--force-conflicts", True),
    (3, 4, "rollback", "--recreate-pods", True),
    (4, 4, "upgrade", "--force", True),
    (4, 4, "upgrade", "--force-replace --server-side=false", False),
    (4, 4, "rollback", "--force-replace", True),
    (None, 4, "upgrade", "--install --force-replace", False),
    (None, 4, "upgrade", "--install --force-conflicts --server-side=false --create-namespace", False),
    (None, 4, "upgrade", "--install --force-conflicts --force", True),
])
def test_flags_that_helm_refuses(shop, installer, major, verb, flags, refused):
    if installer:
        shop.helm(installer, "install")
    if verb == "rollback":
        shop.holding(SLOWER).helm(installer, "upgrade")
    assert shop.alarms(major, verb, *flags.split()) == (FLAGS_REFUSED if refused else [])


@pytest.mark.parametrize("flags", ["--force-replace", "--force-conflicts --server-side=false"])
def test_an_install_that_adopts_is_an_update(shop, flags):
    shop.kubectl.apply(json.dumps(SETTINGS))
    assert shop.alarms(4, "upgrade", "--install", "--take-ownership", *flags.split()) == FLAGS_REFUSED


def things_crd(group):
    schema = {"type": "object", "properties": {"spec": {"type": "object", "properties": {"size": {"type": "integer"}}}}}
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"things.{group}", spec={
        "group": group, "scope": "Namespaced", "names": {"kind": "Thing", "plural": "things"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}]})


def test_an_install_uses_its_options_for_crds(shop, namespace):
    (shop.chart / "crds").mkdir()
    (shop.chart / "crds" / "things.json").write_text(json.dumps(things_crd(f"{namespace}.example.com")))
    flags = ["--install", "--force-conflicts", "--server-side=false"]
    assert shop.alarms(4, "upgrade", *flags) == FLAGS_REFUSED
    assert shop.alarms(4, "upgrade", *flags, "--skip-crds") == []


@pytest.mark.parametrize("verb", ["upgrade", "rollback"])
@pytest.mark.parametrize("major", [3, 4])
def test_force_loses_what_the_cluster_filled_in(shop, major, verb):
    beside = [JOB, DATA, changed(DATA, "metadata.name", "pending"), manifest("v1", "Pod", spec=POD), WEB,
              manifest("v1", "Service", spec={"type": "NodePort", "selector": {"app": "web"}, "ports": [{"port": 80}]})]
    shop.kubectl("create", "serviceaccount", "default", check=False)
    shop.holding(SETTINGS, *beside).helm(3, "install")
    shop.kubectl("patch", "pvc", "data", "--patch", '{"spec": {"volumeName": "disk"}}')
    shop.holding(SLOWER, *beside).helm(3, "upgrade")
    assert shop.alarms(major, verb, "--force") == ["apply/replace-refused"]
    assert sorted(finding["object"]["name"] for finding in shop.findings) == ["data", "migrate", "web"]


@pytest.mark.parametrize("major, expected", [(3, []), (4, ["apply/unknown-field"])])
def test_helm_4_refuses_to_replace_with_an_unknown_field(shop, major, expected):
    shop.holding({**SETTINGS, "colour": "red"}).helm(3, "install")
    assert shop.alarms(major, "upgrade", "--force") == expected


@pytest.mark.parametrize("major, expected", [(3, []), (4, ["apply/invalid-custom-resource"])])
def test_helm_4_refuses_to_replace_with_an_unknown_custom_field(shop, namespace, request, major, expected):
    group = f"{namespace}.example.com"
    shop.kubectl.apply(json.dumps(things_crd(group)))
    request.addfinalizer(lambda: shop.kubectl("delete", "crd", f"things.{group}"))
    shop.kubectl("wait", "--for=condition=established", f"crd/things.{group}")
    shop.holding(manifest(f"{group}/v1", "Thing", spec={"colour": "red"})).helm(3, "install")
    assert shop.alarms(major, "upgrade", "--force") == expected


def test_force_drops_what_others_have_added(shop):
    shop.holding(SETTINGS, WEB).helm(3, "install")
    shop.kubectl("patch", "configmap", "settings", "--patch", '{"data": {"token": "filled-in"}}')
    shop.kubectl("set", "env", "deployment/web", "DEBUG=1")
    assert shop.alarms(3, "upgrade") == []
    assert shop.alarms(3, "upgrade", "--force") == ["behavior/env-dropped", "behavior/live-change-reverted"]
    assert sorted(f["message"].split()[-1] for f in shop.findings if f["rule"].endswith("reverted")) == [
        "data.token", "spec.template.spec.containers[name=main].env[name=DEBUG]"]
    assert shop.kubectl.get("configmap", "settings")["data"] == SETTINGS["data"]


def test_taking_from_another_release(shop, helm):
    shop.helm(helm.major, "install", name="first")
    assert shop.holding(SLOWER).alarms(helm.major, "upgrade", "--install", "--take-ownership") == [
        "apply/taken-from-release"]
    assert "release first" in shop.findings[0]["message"] and "data.mode" in shop.findings[0]["message"]
    subprocess.run([helm.binary, "uninstall", "first", "-n", shop.kubectl.namespace], check=True)
    assert shop.kubectl.get("configmap", "settings") is None


@pytest.mark.parametrize("major, is_install, size", [(3, False, 1), (3, True, 2), (4, False, 2)])
def test_an_upgrade_by_helm_3_adopts_a_custom_resource_as_it_stands(shop, namespace, request, major, is_install, size):
    group = f"{namespace}.example.com"
    shop.kubectl.apply(json.dumps(things_crd(group)))
    request.addfinalizer(lambda: shop.kubectl("delete", "crd", f"things.{group}"))
    shop.kubectl("wait", "--for=condition=established", f"crd/things.{group}")
    thing = manifest(f"{group}/v1", "Thing", "one", spec={"size": 1})
    shop.kubectl.apply(json.dumps(thing))
    if not is_install:
        shop.helm(major, "install")
    flags = ["--install", "--take-ownership", *["--force-conflicts"] * (major == 4)]
    alarms = shop.holding(SETTINGS, changed(thing, "spec.size", 2)).alarms(major, "upgrade", *flags)
    assert shop.kubectl.get(f"things.{group}", "one")["spec"]["size"] == size
    assert ("behavior/not-applied-as-written" in alarms) == (size == 1)


OTHER_WEB = controller("Deployment", "web", {"app": "other"}, replicas=0)


@pytest.mark.parametrize("old, new, rule", [
    ([SETTINGS], [changed(SETTINGS, "data", {"bad key": "x"}), SLOWER], "apply/invalid-object"),
    ([SETTINGS], [changed(SETTINGS, "data.mode", 1), SLOWER], "apply/wrong-type"),
    ([WEB], [OTHER_WEB, WEB], "apply/immutable-field"),
    ([SETTINGS], [SETTINGS, OTHER_WEB, WEB], "apply/duplicate-object"),
], ids=["invalid", "mistyped", "immutable", "new"])
def test_each_copy_of_an_object_is_sent(shop, helm, old, new, rule):
    shop.holding(*old).helm(helm.major, "install")
    assert rule in shop.holding(*new).alarms(helm.major, "upgrade")
