"""Upgrades that Helm reports as a success: helm-risk predicts the harm, and then the cluster shows it."""
import json
import shlex
import subprocess
from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[2] / "testdata" / "rules"
KINDS = "deployments,statefulsets,persistentvolumeclaims,resourcequotas,limitranges,namespaces"
one_helm = pytest.mark.parametrize("helm", ["4"], indirect=True)


class Scenario:
    """Plays the cases of one rule against the cluster."""

    def __init__(self, risk, release, kubectl, live):
        self.risk, self.release, self.kubectl, self.live = risk, release, kubectl, live

    def install(self, rule):
        self.rule, self.folder = rule, CASES / rule
        self.release.install((self.folder / "old.yaml").read_text())

    def predict(self, case):
        """What the rule finds, given the cluster as it is now."""
        self.live.write_text(json.dumps(self.kubectl.get(KINDS)))
        report = self.risk.release("diff", self.folder / "old.yaml", self.folder / f"{case}.yaml",
                                   "--live", self.live, *self.release.flags)
        return [finding for finding in report["findings"] if finding["rule"] == self.rule]

    def upgrade(self, case):
        self.release.upgrade((self.folder / f"{case}.yaml").read_text(), check=True)

    def claims(self):
        claims = self.kubectl.get("persistentvolumeclaims") or {"items": []}
        return {item["metadata"]["name"] for item in claims["items"] if "deletionTimestamp" not in item["metadata"]}

    def pods(self):
        return (self.kubectl.get("pods") or {"items": []})["items"]

    def refusal(self):
        """Why a ReplicaSet cannot make its pods."""
        return "".join(condition["message"] for item in self.kubectl.get("replicasets")["items"]
                       for condition in item["status"].get("conditions", []) if condition["type"] == "ReplicaFailure")


@pytest.fixture
def scenario(risk, release, kubectl, tmp_path):
    return Scenario(risk, release, kubectl, tmp_path / "live.json")


@one_helm
def test_a_renamed_claim_is_deleted(scenario):
    scenario.install("data/claim-deleted")
    [finding] = scenario.predict("fires")
    scenario.upgrade("fires")
    assert (finding["severity"], finding["object"]["name"]) == ("error", "data")
    assert scenario.claims() == {"web-data"}


def test_the_fix_command_saves_the_claim(scenario):
    scenario.install("data/claim-deleted")
    [command] = scenario.predict("fires")[0]["fix"]["commands"]
    subprocess.run(shlex.split(command), check=True, capture_output=True)
    assert scenario.predict("fires") == []
    scenario.upgrade("fires")
    assert scenario.claims() == {"data", "web-data"}


@one_helm
def test_a_renamed_statefulset_makes_new_claims(scenario, wait_for):
    scenario.install("data/claim-left-behind")
    wait_for(scenario.claims)
    [finding] = scenario.predict("fires")
    scenario.upgrade("fires")
    assert finding["severity"] == "error"
    assert "data-database-0" in finding["message"] and "data-db-0" in finding["impact"]
    wait_for(lambda: [pod["metadata"]["name"] for pod in scenario.pods()] == ["database-0"])
    assert scenario.claims() == {"data-db-0", "data-database-0"}


@one_helm
def test_a_retention_policy_deletes_the_claims(scenario, kubectl, wait_for):
    scenario.install("data/retention-deletes-claims")
    wait_for(lambda: (kubectl.get("pvc", "data-db-0") or {}).get("metadata", {}).get("ownerReferences"))
    [finding] = scenario.predict("fires-renamed")
    scenario.upgrade("fires-renamed")
    assert "data-db-0" in finding["message"]
    wait_for(lambda: scenario.claims() == {"data-database-0"})


def test_dropping_replicas_leaves_one_pod(scenario, kubectl):
    scenario.install("availability/replicas-reset")
    [finding] = scenario.predict("fires-without-autoscaler")
    scenario.upgrade("fires-without-autoscaler")
    assert "from 6 pods to 1" in finding["message"]
    assert kubectl.get("deployment", "web")["spec"]["replicas"] == 1


@one_helm
@pytest.mark.parametrize("case, blocks", [("fires-percentage", True), ("silent-percentage", False)])
def test_a_budget_blocks_eviction(scenario, kubectl, wait_for, case, blocks):
    scenario.install("availability/budget-blocks-drains")
    assert bool(scenario.predict(case)) == blocks
    wait_for(lambda: len(scenario.pods()) == 2)
    names = [pod["metadata"]["name"] for pod in scenario.pods()]
    # Budgets protect only running pods, and there is no kubelet to run them.
    running = {"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}
    for name in names:
        kubectl("patch", "pod", name, "--subresource=status", "--patch", json.dumps(running))
    scenario.upgrade(case)
    wait_for(lambda: kubectl.get("pdb", "web")["status"]["currentHealthy"] == 2)
    eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": names[0]}}
    evicted = kubectl("create", "--raw", f"/api/v1/namespaces/{kubectl.namespace}/pods/{names[0]}/eviction",
                      "--filename=-", stdin=json.dumps(eviction), check=False)
    assert ("disruption budget" in evicted.stderr, evicted.returncode != 0) == (blocks, blocks)


@one_helm
@pytest.mark.parametrize("level, case", [("restricted", "fires"), ("baseline", "fires-baseline")])
def test_pod_security_refuses_the_pods(scenario, kubectl, wait_for, level, case):
    kubectl("label", "namespace", kubectl.namespace, f"pod-security.kubernetes.io/enforce={level}")
    scenario.install("availability/pod-security-refuses")
    wait_for(scenario.pods)
    assert scenario.predict("silent") == []
    [finding] = scenario.predict(case)
    scenario.upgrade(case)
    assert finding["severity"] == "error"
    assert f'violates PodSecurity "{level}' in wait_for(scenario.refusal)


@one_helm
@pytest.mark.parametrize("most, case, refusal", [
    ("2", "fires", "exceeded quota"),
    ("2", "fires-unstated", "must specify requests.cpu"),
    ("1", "fires-no-room-to-roll", "exceeded quota"),
])
def test_a_quota_refuses_the_pods(scenario, kubectl, wait_for, most, case, refusal):
    kubectl("create", "quota", "team", f"--hard=requests.cpu={most}")
    wait_for(lambda: kubectl.get("quota", "team")["status"].get("used"))
    scenario.install("availability/quota-refuses")
    wait_for(lambda: len(scenario.pods()) == 2)
    [finding] = scenario.predict(case)
    scenario.upgrade(case)
    assert finding["severity"] == "error"
    assert refusal in wait_for(scenario.refusal)


@one_helm
@pytest.mark.parametrize("case, refusal", [("fires", "maximum memory usage"), ("fires-default", "memory limit")])
def test_a_limit_range_refuses_the_pods(scenario, kubectl, wait_for, case, refusal):
    ranges = (CASES / "availability/limit-range-refuses/live.yaml").read_text()
    kubectl.apply(ranges.replace("namespace: default", f"namespace: {kubectl.namespace}"))
    scenario.install("availability/limit-range-refuses")
    wait_for(scenario.pods)
    [finding] = scenario.predict(case)
    scenario.upgrade(case)
    assert finding["severity"] == "error"
    assert refusal in wait_for(scenario.refusal)
