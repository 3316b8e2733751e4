"""`verify` against the real controllers."""
import json
import subprocess
import time

import pytest
import yaml

pytestmark = pytest.mark.usefixtures("nodes")
only_helm3 = pytest.mark.parametrize("helm", ["3"], indirect=True)


def workload(kind, name, image="shop:1", label=None, **spec):
    labels = {"app": label or name}
    pod = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "main", "image": image}]}}
    return {"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": name},
            "spec": {"selector": {"matchLabels": labels}, "template": pod, **spec}}


def database(size="1Gi", **spec):
    claim = {"metadata": {"name": "data"},
             "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}}
    return workload("StatefulSet", "db", serviceName="db", volumeClaimTemplates=[claim], **spec)


def service(name, **selector):
    return {"apiVersion": "v1", "kind": "Service", "metadata": {"name": name},
            "spec": {"selector": selector or {"app": name}, "ports": [{"port": 80}]}}


SETTINGS = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}}


def manifest(*objects):
    return yaml.safe_dump_all(json.loads(json.dumps(objects)))


@pytest.fixture
def ask(risk, release):
    def run(command, *flags):
        return risk(command, "app", *flags, "-n", release.namespace, env={"HELM_BIN": release.helm.binary})
    return run


@pytest.fixture
def verify(ask, wait_for):
    """`verify({...})` waits until the findings are exactly those, as "RULE Kind/name", and gives them."""
    def settle(expected=(), code=None):
        if not expected:
            done = ask("verify", "--wait", "1m", "--format", "json")
            assert done.returncode == 0, done.stdout + done.stderr
        deadline = time.monotonic() + 60
        while True:
            done = ask("verify", "--format", "json")
            found = {f"{one['rule'].removeprefix('health/')} {one['object']['kind']}/{one['object']['name']}": one
                     for one in json.loads(done.stdout)["releases"][0]["findings"]}
            if set(found) == set(expected) or time.monotonic() > deadline:
                break
        assert set(found) == set(expected)
        assert done.returncode == (code if code is not None else 2 if expected else 0)
        return found
    return settle


def test_a_healthy_release_passes_in_every_format(risk, release, ask, verify):
    release.install(manifest(workload("Deployment", "web", replicas=2), service("web"), database(), service("db"),
                             workload("DaemonSet", "agent"), workload("Deployment", "idle", replicas=0),
                             service("idle"), SETTINGS))
    verify()
    assert ask("verify").stdout == (f"PASS  all runs as the manifest says · app in {release.namespace} on test: "
                                    "revision 1 (case 1.0.0) → what runs\n")
    saved = ask("verify", "--format", "json").stdout
    assert "Healthy: " in risk("render", "-", "--format", "markdown", stdin=saved).stdout
    assert "unhealthy" not in ask("upgrade", release.chart).stdout


def test_a_stuck_rollout_fails_and_the_next_upgrade_says_so(release, ask, verify):
    release.install(manifest(workload("Deployment", "web"), service("web")))
    verify()
    release.upgrade(manifest(workload("Deployment", "web", "broken:2"), service("web")), check=True)
    found = verify({"not-ready Deployment/web", "image-differs Deployment/web", "old-pods-stay Deployment/web"})
    assert found["not-ready Deployment/web"]["message"].endswith("has 1 of 2 pods ready")
    assert "shop:1, where the manifest has broken:2" in found["image-differs Deployment/web"]["impact"]
    assert "Not healthy: " in ask("verify", "--wait", "1s", "--format", "markdown").stdout
    assert "broken:2" not in ask("verify", "--hide-values").stdout

    done = ask("upgrade", release.chart, "--fail-on", "note")
    assert done.returncode == 0 and "unhealthy already" in done.stdout and "1 of 2 pods ready" in done.stdout


@only_helm3
def test_edits_in_the_cluster_fail_but_a_mirror_does_not(release, kubectl, verify):
    release.install(manifest(workload("Deployment", "web"), workload("Deployment", "mirrored"),
                             workload("Deployment", "scaled", replicas=2), SETTINGS))
    kubectl("set", "image", "deployment/web", "main=shop:hotfix")
    kubectl("set", "image", "deployment/mirrored", "main=mirror.example.com/library/shop:1")
    kubectl("scale", "deployment/scaled", "--replicas=0")
    kubectl("delete", "configmap", "settings")
    verify({"image-differs Deployment/web", "not-ready Deployment/scaled", "object-missing ConfigMap/settings"})


@only_helm3
def test_a_service_without_endpoints_fails_unless_its_label_may_come_later(release, verify):
    release.install(manifest(workload("Deployment", "web"), service("web", app="site"),
                             service("leader", app="web", role="leader")))
    found = verify({"no-endpoints Service/web", "no-endpoints Service/leader"})
    assert [found[f"no-endpoints Service/{name}"]["severity"] for name in ("web", "leader")] == ["error", "warning"]


@only_helm3
def test_orphans_and_small_claims_fail_until_their_commands_are_run(release, kubectl, verify):
    release.install(manifest(workload("Deployment", "web"), database()))
    verify()
    [old] = [item["metadata"]["name"] for item in kubectl.get("replicasets")["items"]]
    kubectl("delete", "deployment/web", "statefulset/db", "--cascade=orphan")
    release.upgrade(manifest(workload("Deployment", "web", label="site"), database("2Gi")), check=True)
    found = verify({f"old-pods-stay ReplicaSet/{old}", "claim-too-small PersistentVolumeClaim/data-db-0"})
    for finding in found.values():
        [command] = finding["fix"]["commands"]
        subprocess.run(command, shell=True, check=True)
    verify()


@only_helm3
def test_pods_that_nothing_replaces_fail(release, verify):
    release.install(manifest(database(updateStrategy={"type": "OnDelete"})))
    verify()
    release.upgrade(manifest(database(image="shop:2", updateStrategy={"type": "OnDelete"})), check=True)
    found = verify({"old-pods-stay StatefulSet/db", "image-differs StatefulSet/db"})
    assert "OnDelete" in found["old-pods-stay StatefulSet/db"]["impact"]


@only_helm3
def test_a_failed_upgrade_fails_with_what_it_left_behind(release, verify):
    release.install(manifest(workload("Deployment", "web"), workload("Deployment", "worker")))
    assert release.upgrade(manifest(workload("Deployment", "web", label="site"))).returncode != 0
    verify({"not-deployed Release/app", "old-pods-stay Deployment/worker"})


@only_helm3
def test_bad_input_is_exit_1(ask):
    for flags, message in [([], "there is no release app"), (["--wait", "soon"], "takes a duration")]:
        done = ask("verify", *flags)
        assert done.returncode == 1 and message in done.stderr
