"""Harm that the crd, webhook and hook rules predict, seen on a control plane. It uses the rules' own cases."""
import json
from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[2] / "testdata" / "rules"
one_helm = pytest.mark.parametrize("helm", ["4"], indirect=True)


class Trial:
    """Installs and upgrades a rule's manifests, made private to one namespace, and asks helm-risk beforehand."""

    def __init__(self, risk, release, kubectl, kube_version, folder):
        self.risk, self.release, self.kubectl, self.folder = risk, release, kubectl, folder
        self.flags = [*release.flags, "--kube-version", kube_version]
        self.group = f"{kubectl.namespace}.example.com"
        self.widgets = f"widgets.{self.group}"
        self.rule = None

    def manifest(self, name):
        namespace = self.kubectl.namespace
        text = (CASES / self.rule / f"{name}.yaml").read_text()
        return (text.replace("example.com", self.group).replace("guard", f"guard-{namespace}")
                .replace("namespace: default", f"namespace: {namespace}")
                .replace("namespace: shop", f"namespace: {namespace}"))

    def install(self, rule, name="old"):
        self.rule = rule
        (self.folder / "old.yaml").write_text(self.manifest(name))
        self.release.install(self.manifest(name))

    def predict(self, name="fires", live=None):
        """The rule's one finding."""
        (self.folder / "new.yaml").write_text(self.manifest(name))
        (self.folder / "live.json").write_text(json.dumps(self.kubectl.get(live)) if live else "")
        flags = self.flags + (["--live", "live.json"] if live else [])
        findings = self.risk.release("diff", "old.yaml", "new.yaml", *flags, cwd=self.folder)["findings"]
        [finding] = [f for f in findings if f["rule"] == self.rule]
        return finding

    def upgrade(self, *flags, **options):
        return self.release.upgrade((self.folder / "new.yaml").read_text(), *flags, **options)


@pytest.fixture
def trial(risk, release, kubectl, kube_version, tmp_path):
    yield Trial(risk, release, kubectl, kube_version, tmp_path)
    release.uninstall()


def related(finding):
    return [f"{o['kind']}/{o['name']}" for o in finding["related"]]


@one_helm
def test_more_replicas_with_a_new_image_start_a_pod_of_the_old_image(trial, kubectl, wait_for):
    def old_pods():
        return [pod for pod in kubectl.get("pods")["items"] if pod["spec"]["containers"][0]["image"].endswith(":1.0")]

    trial.install("webhook/old-pod-reregisters")
    wait_for(lambda: len(old_pods()) == 1)
    assert trial.predict()["severity"] == "warning"
    trial.upgrade(check=True)
    wait_for(lambda: len(old_pods()) == 2)


@one_helm
def test_resources_go_with_their_crd(trial, kubectl, wait_for):
    trial.install("crd/deleted")
    wait_for(lambda: kubectl.apply(trial.manifest("live"), check=False).returncode == 0)
    assert related(trial.predict(live=trial.widgets)) == ["Widget/one"]
    trial.upgrade(check=True)
    wait_for(lambda: kubectl.get("crd", trial.widgets) is None)
    kubectl.apply(trial.manifest("old"))
    assert json.loads(wait_for(lambda: kubectl("get", trial.widgets, "-o=json", check=False).stdout))["items"] == []
    kubectl("delete", "crd", trial.widgets, "--wait=false")


@one_helm
def test_the_fix_command_keeps_a_crd(trial, kubectl):
    trial.install("crd/deleted")
    [command] = trial.predict()["fix"]["commands"]
    kubectl(*command.split()[1:])
    trial.upgrade(check=True)
    assert "deletionTimestamp" not in kubectl.get("crd", trial.widgets)["metadata"]
    kubectl("delete", "crd", trial.widgets, "--wait=false")


@one_helm
def test_a_field_that_leaves_the_schema_is_pruned(trial, kubectl, wait_for):
    trial.install("crd/field-removed")
    wait_for(lambda: kubectl.apply(trial.manifest("live"), check=False).returncode == 0)
    assert "url" in kubectl.get(trial.widgets, "one")["spec"]
    finding = trial.predict(live=trial.widgets)
    assert (finding["severity"], related(finding)) == ("error", ["Widget/one"])
    trial.upgrade(check=True)
    wait_for(lambda: "url" not in kubectl.get(trial.widgets, "one")["spec"])


def test_an_object_that_becomes_a_hook_is_gone(trial, kubectl):
    trial.install("hook/object-becomes-hook")
    assert trial.predict()["severity"] == "error"
    trial.upgrade(hooks=True, check=True)
    assert kubectl.get("configmap", "settings") is None


@one_helm
def test_a_hook_job_gets_no_pod_before_its_new_account(trial, kubectl, wait_for):
    trial.install("hook/missing-dependency")
    assert related(trial.predict("fires-new-account")) == ["ServiceAccount/migrate"]
    assert trial.upgrade("--timeout=1s", hooks=True).returncode != 0
    wait_for(lambda: any('serviceaccount "migrate" not found' in e["message"] for e in kubectl.get("events")["items"]))


@pytest.mark.parametrize("helm", ["3"], indirect=True)
def test_a_hook_that_is_not_deleted_first_fails(trial, kubectl):
    trial.install("apply/hook-already-exists")
    kubectl("create", "configmap", "seed")
    assert trial.predict(live="configmaps")["severity"] == "error"
    assert "already exists" in trial.upgrade(hooks=True).stderr


def test_a_crd_and_its_first_resource_are_refused_together(trial):
    trial.install("apply/custom-kind-not-served")
    assert trial.predict()["severity"] == "error"
    assert "no matches for kind" in trial.upgrade().stderr


@pytest.mark.parametrize("helm", ["3"], indirect=True)
def test_an_empty_bundle_in_the_manifest_overwrites_the_patched_one(trial, kubectl):
    configuration = f"validatingwebhookconfiguration/guard-{kubectl.namespace}"
    trial.install("webhook/ca-bundle-lost")
    patch = [{"op": "add", "path": "/webhooks/0/clientConfig/caBundle", "value": "QUFBQQ=="}]
    kubectl("patch", configuration, "--type=json", "--patch", json.dumps(patch))
    assert trial.predict(live=configuration)["severity"] == "error"
    trial.upgrade(check=True)
    assert "caBundle" not in kubectl.get(configuration)["webhooks"][0]["clientConfig"]
