"""Each refusal is real, and after the commands that come with it the same upgrade succeeds."""
import json
import subprocess
from pathlib import Path

import pytest

from differential.objects import CLAIM, POD, change, controller, manifest


def label_added(kind, name):
    return controller(kind, name, {"app": name}), controller(kind, name, {"app": name, "tier": "a"})


# No claim binds here, so test_plans.py has the template that grows.
RETAGGED = change(controller("StatefulSet", "tagged", {"app": "tagged"}, serviceName="db", volumeClaimTemplates=[CLAIM],
                             persistentVolumeClaimRetentionPolicy={"whenDeleted": "Delete"}),
                  "spec.volumeClaimTemplates.0.metadata.labels", {"tier": "a"})
NARROWED = change(controller("Deployment", "narrowed", {"app": "narrowed", "tier": "a"}),
                  "spec.selector", {"matchLabels": {"app": "narrowed"}})
ADOPTING = [RETAGGED, NARROWED, label_added("Deployment", "front"), label_added("StatefulSet", "store")]

RBAC = "rbac.authorization.k8s.io/v1"
STORAGE = "storage.k8s.io/v1"
REPLACED = [
    label_added("DaemonSet", "agent"),
    (controller("Deployment", "outer", {"app": "shared"}), controller("Deployment", "outer", {"app": "outer"})),
    change(manifest("batch/v1", "Job", spec={"template": {"spec": {**POD, "restartPolicy": "Never"}}}),
           "spec.template.spec.containers.0.image", "example.com/main:1.0.1"),
    change(manifest("v1", "Pod", spec=POD), "spec.containers.0.args", ["--fast"]),
    change(manifest("v1", "Service", spec={"ports": [{"port": 80}]}), "spec.clusterIP", "None"),
    change(manifest("v1", "ConfigMap", immutable=True, data={"level": "info"}), "data.level", "debug"),
    change(manifest("v1", "ResourceQuota", spec={"hard": {"pods": "99"}}), "spec.scopes", ["Terminating"]),
    change(manifest("discovery.k8s.io/v1", "EndpointSlice", addressType="IPv4", endpoints=[]), "addressType", "IPv6"),
    change(manifest(RBAC, "RoleBinding", roleRef={"kind": "Role", "name": "one"}), "roleRef.name", "two"),
    change(manifest(RBAC, "ClusterRoleBinding", "fixes", roleRef={"kind": "ClusterRole", "name": "one"}),
           "roleRef.name", "two"),
    change(manifest(STORAGE, "StorageClass", "fixes", provisioner="a.example.com"), "provisioner", "b.example.com"),
    change(manifest(STORAGE, "CSIDriver", "fixes.example.com", spec={}), "spec.attachRequired", False),
    change(manifest("scheduling.k8s.io/v1", "PriorityClass", "fixes", value=1), "value", 2),
    change(manifest("node.k8s.io/v1", "RuntimeClass", "fixes", handler="one"), "handler", "two"),
    change(manifest("networking.k8s.io/v1", "IngressClass", "fixes", spec={"controller": "example.com/one"}),
           "spec.controller", "example.com/two"),
]
# Its pods carry every label of the pods of `outer`, so no command could relabel only those.
BYSTANDER = controller("Deployment", "inner", {"app": "shared", "part": "inner"})


def text(objects):
    return "\n---\n".join(map(json.dumps, objects))


@pytest.fixture
def refusals(risk, kube_version, tmp_path):
    def find(old, new, *flags):
        Path(tmp_path, "old.yaml").write_text(text(old))
        Path(tmp_path, "new.yaml").write_text(text(new))
        report = risk.release("diff", "old.yaml", "new.yaml", "--kube-version", kube_version, *flags, cwd=tmp_path)
        return [finding for finding in report["findings"]
                if finding["rule"] in ("apply/immutable-field", "apply/invalid-object")]
    return find


@pytest.fixture
def mend(release, refusals):
    """Runs the fixes one object at a time, and holds that each was needed."""
    def run(pairs):
        old, new = zip(*pairs)
        findings = refusals(old, new, *release.flags)
        assert sorted((f["object"]["kind"], f["object"]["name"]) for f in findings) == sorted(
            (after["kind"], after["metadata"]["name"]) for before, after in pairs if before != after)
        refused = release.upgrade(text(new))
        for finding in findings:
            target = finding["object"]
            group = target["apiVersion"].rpartition("/")[0]
            assert f'{target["kind"]}{"." + group if group else ""} "{target["name"]}" is invalid' in refused.stderr
            assert finding["fix"]["commands"], finding
            for command in finding["fix"]["commands"]:
                subprocess.run(command, shell=True, check=True, capture_output=True, timeout=120)
        release.upgrade(text(new), check=True)
    return run


def test_replaced_objects(release, mend):
    pairs = [*REPLACED, (BYSTANDER, BYSTANDER)]
    release.install(text(old for old, _ in pairs))
    try:
        mend(pairs)
    finally:
        release.uninstall()


def test_orphans_are_adopted_and_claims_stay(release, kubectl, mend, wait_for):
    def uids(kind):
        return {item["metadata"]["uid"] for item in kubectl.get(kind)["items"]}

    def unowned():
        return [item for item in kubectl.get("pods,replicasets")["items"]
                if not item["metadata"].get("ownerReferences")]

    release.install(text(old for old, _ in ADOPTING))
    wait_for(lambda: len(uids("pods")) == len(ADOPTING))
    claims, replica_sets = uids("persistentvolumeclaims"), uids("replicasets")
    mend(ADOPTING)
    wait_for(lambda: not unowned())
    assert claims and uids("persistentvolumeclaims") == claims
    assert uids("replicasets") >= replica_sets


def test_leftover_defaults_of_a_strategy(release, mend):
    pairs = [change(controller("StatefulSet", "db", {"app": "db"}), "spec.updateStrategy", {"type": "OnDelete"})]
    if release.helm.major == "4":
        pairs.append(change(controller("Deployment", "web", {"app": "web"}), "spec.strategy", {"type": "Recreate"}))
    release.install(text(old for old, _ in pairs))
    mend(pairs)


@pytest.mark.parametrize("pair", [
    change(manifest("v1", "PersistentVolumeClaim", spec=CLAIM["spec"]), "spec.accessModes", ["ReadWriteMany"]),
    change(manifest("v1", "PersistentVolume", spec={
        "accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"}, "hostPath": {"path": "/a"}}),
        "spec.hostPath.path", "/b"),
    change(manifest("v1", "Secret"), "type", "example.com/login"),
    change(manifest("v1", "Service", spec={"type": "LoadBalancer", "ports": [{"port": 80}]}),
           "spec.loadBalancerClass", "example.com/internal"),
    change(manifest("v1", "Pod", spec={**POD, "volumes": [{"name": "work", "emptyDir": {}}]}), "spec.hostname", "one"),
], ids=lambda pair: pair[0]["kind"])
def test_no_command_deletes_what_cannot_be_made_again(refusals, pair):
    assert [finding["fix"]["commands"] for finding in refusals([pair[0]], [pair[1]])] == [[]]
