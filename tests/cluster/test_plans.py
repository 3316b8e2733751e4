"""Plans are run as printed, and the verdict on a rollback is held against the real one."""
import json
import os
import subprocess

import pytest

from differential.objects import CLAIM, POD, change, changed, controller, manifest

pytestmark = pytest.mark.usefixtures("nodes")
WAIT = ("--wait", "--timeout", "90s")
IMAGE = "spec.template.spec.containers.0.image"
SIZE = "spec.volumeClaimTemplates.0.spec.resources.requests.storage"


def text(objects):
    return "\n---\n".join(map(json.dumps, objects))


def bumped(workload):
    return changed(workload, IMAGE, "example.com/main:1.0.1")


def relabelled(kind, name, **spec):
    return controller(kind, name, {"app": name}, **spec), bumped(controller(kind, name, {"name": name}, **spec))


def database(name="db", labels=None, **spec):
    workload = controller("StatefulSet", name, labels or {"app": name}, serviceName=name, volumeClaimTemplates=[CLAIM],
                          **spec)
    return changed(workload, "spec.template.spec.containers.0.volumeMounts", [{"name": "data", "mountPath": "/data"}])


def claim(name, size="1Gi"):
    return manifest("v1", "PersistentVolumeClaim", name, spec={**CLAIM["spec"], "resources": {"requests": {
        "storage": size}}})


def mounting(kind, name, **volume):
    workload = changed(controller(kind, name, {"app": name}), "spec.template.spec.volumes", [{"name": "v", **volume}])
    return changed(workload, "spec.template.spec.containers.0.volumeMounts", [{"name": "v", "mountPath": "/v"}])


class Operator:
    """Asks for a plan, and answers yes to all that its script asks."""

    def __init__(self, risk, release, kubectl, folder):
        self.risk, self.release, self.kubectl, self.folder = risk, release, kubectl, folder
        self.env = {"HELM_BIN": release.helm.binary, "PATH": f"{risk.path.parent}:{os.environ['PATH']}"}

    def ask(self, verb, *arguments):
        self.risk(verb, "app", *arguments, "-n", self.release.namespace, "--report=script=plan.sh",
                  "--report=json=report.json", *(["--no-causes"] if verb == "upgrade" else []), env=self.env,
                  cwd=self.folder)
        report = json.loads((self.folder / "report.json").read_text())["releases"][0]
        assert report["error"] is None
        return report

    def plan(self, objects, *flags):
        (self.release.chart / "manifest.yaml").write_text(text(objects))
        return self.ask("upgrade", self.release.chart, *flags)

    def run(self, *arguments, answer="y", env={}, check=True):
        done = subprocess.run(["bash", "plan.sh", *arguments], input=f"{answer}\n" * 99, text=True, cwd=self.folder,
                              env={**os.environ, **self.env, **env}, capture_output=True, timeout=240)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def uids(self, kind):
        items = (self.kubectl.get(kind) or {"items": []})["items"]
        return {item["metadata"]["name"]: item["metadata"]["uid"] for item in items}

    def images(self):
        return {pod["spec"]["containers"][0]["image"] for pod in self.kubectl.get("pods")["items"]
                if pod["status"]["phase"] != "Succeeded" and "deletionTimestamp" not in pod["metadata"]}

    def helm(self, *arguments):
        return subprocess.run([self.release.helm.binary, *arguments, "-n", self.release.namespace],
                              capture_output=True, text=True)

    def rollback_matches(self, report):
        done = self.helm("rollback", "app", "1")
        assert (report["rollback"]["verdict"] == "refused") == (done.returncode != 0), (report["rollback"], done.stderr)

    def get_through(self, old, new, *flags):
        """The whole way: the plan ends with `verify`, and no claim is lost."""
        self.release.install(text(old), *WAIT)
        claims = self.uids("pvc")
        report = self.plan(new, *flags)
        assert report["plan"]["remaining"] == []
        assert "helm-risk verify" in (self.folder / "plan.sh").read_text()
        self.run()
        assert self.uids("pvc").items() >= claims.items()
        return report


@pytest.fixture
def operator(risk, release, kubectl, tmp_path):
    return Operator(risk, release, kubectl, tmp_path)


def rules(report):
    return {finding["rule"] for finding in report["findings"] if finding["severity"] != "note"}


DELETES_CLAIMS = {"persistentVolumeClaimRetentionPolicy": {"whenDeleted": "Delete"}}
TWO_CLAIMS = [CLAIM, changed(CLAIM, "metadata.name", "logs")]
CONTROLLERS = [
    relabelled("Deployment", "web"),
    relabelled("DaemonSet", "agent"),
    (database("store"), bumped(database("store", {"app": "store", "tier": "a"}))),
    (database(replicas=2), bumped(changed(database(replicas=2), SIZE, "2Gi"))),
    (database("queue", **DELETES_CLAIMS),
     bumped(changed(database("queue", **DELETES_CLAIMS), "spec.volumeClaimTemplates", TWO_CLAIMS))),
]


def test_controllers_are_replaced_together_and_a_plain_rollback_is_refused(operator):
    report = operator.get_through(*zip(*CONTROLLERS), *WAIT)
    assert operator.images() == {"example.com/main:1.0.1"}
    sizes = {one["metadata"]["name"]: one["status"]["capacity"]["storage"]
             for one in operator.kubectl.get("pvc")["items"]}
    assert (sizes["data-db-0"], sizes["data-db-1"], sizes["data-store-0"]) == ("2Gi", "2Gi", "1Gi")
    saved = (operator.folder / f"{operator.release.namespace}-app-backup.json").read_text()
    assert len(json.loads(saved)["items"]) == len(CONTROLLERS)
    assert report["rollback"]["verdict"] == "refused"
    operator.rollback_matches(report)


def test_the_undo_steps_go_back(operator):
    operator.get_through(*zip(*CONTROLLERS[:4]))
    claims = operator.uids("pvc")
    operator.run("undo")
    assert operator.images() == {"example.com/main:1.0.0"} and operator.uids("pvc") == claims


def test_other_objects_are_replaced_adopted_or_kept(operator, kubectl):
    settings = manifest("v1", "ConfigMap", "settings", immutable=True, data={"level": "info"})
    job = manifest("batch/v1", "Job", spec={"template": {"spec": {**POD, "restartPolicy": "Never"}}})
    binding = manifest("rbac.authorization.k8s.io/v1", "RoleBinding", roleRef={"kind": "ClusterRole", "name": "view"})
    web = mounting("Deployment", "web", configMap={"name": "settings"})
    service = manifest("v1", "Service", spec={"selector": {"app": "web"}, "ports": [{"port": 80}]})
    old, new = zip(change(settings, "data.level", "debug"), (job, bumped(job)), (web, web),
                   change(binding, "roleRef.name", "system:basic-user"), change(service, "spec.clusterIP", "None"))
    foreign = manifest("v1", "ConfigMap", "foreign")
    kubectl.apply(json.dumps(foreign))
    elsewhere = changed(foreign, "metadata.namespace", f"{kubectl.namespace}-new")
    report = operator.get_through([*old, claim("spare")], [*new, foreign, elsewhere])
    assert rules(report) >= {"apply/immutable-field", "apply/not-owned", "apply/missing-namespace",
                             "data/claim-deleted"}
    assert "restartedAt" in json.dumps(kubectl.get("deployment/web")["spec"]["template"]["metadata"])
    operator.rollback_matches(report)


@pytest.mark.parametrize("stated", [{}, {"updateStrategy": {"type": "RollingUpdate"}}], ids=["default", "stated"])
def test_a_strategy_is_patched(operator, stated):
    old = controller("StatefulSet", "db", {"app": "db"}, **stated)
    operator.release.install(text([old]), *WAIT)
    operator.kubectl("patch", "statefulset/db", "--patch",
                     '{"spec":{"updateStrategy":{"rollingUpdate":{"partition":0}}}}')
    report = operator.plan([changed(old, "spec.updateStrategy", {"type": "OnDelete"})])
    operator.run()
    assert operator.kubectl.get("statefulset/db")["spec"]["updateStrategy"] == {"type": "OnDelete"}
    operator.rollback_matches(report)


def test_an_address_and_a_claim_change_hands(operator):
    port = 30000 + int(operator.release.helm.major) + 2100
    service = manifest("v1", "Service", "old", spec={"type": "NodePort", "selector": {"app": "files"},
                                                     "ports": [{"port": 80, "nodePort": port}]})
    volume = {"persistentVolumeClaim": {"claimName": "files"}}
    report = operator.get_through(
        [service, claim("files"), mounting("Deployment", "files", **volume)],
        [changed(service, "metadata.name", "new"), claim("files"), mounting("StatefulSet", "files", **volume)], *WAIT)
    assert rules(report) >= {"apply/address-taken", "availability/claim-changes-hands"}
    operator.rollback_matches(report)
    operator.release.uninstall()


def test_new_crds_are_applied_first(operator, kubectl, request):
    group = f"{kubectl.namespace}.example.com"
    operator.release.install(text([manifest("v1", "ConfigMap")]))
    (operator.release.chart / "crds").mkdir()
    (operator.release.chart / "crds" / "queue.yaml").write_text(json.dumps(manifest(
        "apiextensions.k8s.io/v1", "CustomResourceDefinition", f"queues.{group}", spec={
            "group": group, "scope": "Namespaced", "names": {"kind": "Queue", "plural": "queues"},
            "versions": [{"name": "v1", "served": True, "storage": True,
                          "schema": {"openAPIV3Schema": {"type": "object"}}}]})))
    request.addfinalizer(lambda: kubectl("delete", "crd", f"queues.{group}", check=False))
    report = operator.plan([manifest(f"{group}/v1", "Queue")])
    assert "apply/custom-kind-not-served" in rules(report) and report["plan"]["remaining"] == []
    operator.run()
    assert kubectl.get(f"queues.{group}/web")
    operator.rollback_matches(report)


@pytest.mark.parametrize("helm", ["3"], indirect=True)
def test_a_hook_of_an_earlier_run_is_deleted(operator):
    hook = manifest("v1", "ConfigMap", "hook")
    hook["metadata"]["annotations"] = {"helm.sh/hook": "pre-install,pre-upgrade",
                                       "helm.sh/hook-delete-policy": "hook-failed"}
    operator.release.install(text([hook, manifest("v1", "ConfigMap")]), hooks=True)
    report = operator.plan([hook, manifest("v1", "ConfigMap", data={"a": "b"})])
    assert rules(report) == {"apply/hook-already-exists"}
    operator.run()
    operator.rollback_matches(report)


def test_an_error_that_needs_a_decision_stops_the_script_and_is_still_seen_halfway(operator, kubectl):
    old = changed(database(), IMAGE, "postgres:15.4")
    new = changed(changed(old, IMAGE, "postgres:17.2"), SIZE, "2Gi")
    operator.release.install(text([old]), *WAIT)
    before = operator.uids("statefulsets")
    report = operator.plan([new])
    [major] = [one["fingerprint"] for one in report["findings"] if one["rule"] == "data/database-major-version"]
    assert report["plan"]["remaining"] == [major]
    assert major in operator.run(check=False).stderr and operator.uids("statefulsets") == before

    kubectl("delete", "statefulset/db", "--cascade=orphan")
    assert operator.plan([new])["plan"]["remaining"] == [major]


@pytest.mark.parametrize("first", [True, False], ids=["install", "upgrade"])
def test_the_way_out_of_a_pending_release_keeps_its_claim(operator, release, kubectl, wait_for, first):
    if not first:
        release.install(text([manifest("v1", "ConfigMap")]))
    web = controller("Deployment", "web", {"app": "web"})
    (release.chart / "manifest.yaml").write_text(text([claim("orders"), changed(web, IMAGE, "broken:1")]))
    with subprocess.Popen([release.helm.binary, "upgrade", "--install", "app", release.chart, "-n", release.namespace,
                           "--wait"]) as interrupted:
        wait_for(lambda: kubectl.get("deployment/web"))
        interrupted.kill()
    claims = operator.uids("pvc")
    report = operator.plan([claim("orders"), web])
    assert rules(report) == {"apply/release-pending"} and "applied" in " ".join(report["notices"])
    operator.run()
    assert claims and operator.uids("pvc") == claims


def test_a_failed_upgrade_is_no_live_edit_and_its_rollback_has_a_way_out(operator, release):
    def app(label):
        worker = changed(controller("Deployment", "worker", {"app": "worker"}), "spec.template.spec.containers.0.args",
                         [f"--mode={label}"])
        return [controller("Deployment", "web", {"app": label}), worker,
                manifest("v1", "Service", spec={"selector": {"app": label}, "ports": [{"port": 80}]})]
    old = [*app("one"), manifest("v1", "ConfigMap", "dropped")]
    release.install(text(old), *WAIT)
    assert release.upgrade(text(app("two"))).returncode != 0
    repair = operator.plan(old)
    assert rules(repair) == set()
    assert not any(field.get("drift") for one in repair["changes"] for field in one["fields"])
    assert "the cluster has its Service" in " ".join(repair["notices"])

    report = operator.ask("rollback", "1")
    assert report["operation"] == "rollback" and report["cluster"] == "test"
    if report["plan"]:
        assert rules(report) == {"apply/leftover-in-the-way"}
        operator.run()
    else:
        assert operator.helm("rollback", "app", "1").returncode == 0


def test_the_way_out_of_a_refused_rollback_removes_what_helm_has_lost_track_of(operator):
    old, new = relabelled("Deployment", "web")
    headless = manifest("v1", "Service", spec={"clusterIP": "None", "selector": {"name": "web"}})
    recreated = changed(old, "spec.strategy", {"type": "Recreate"})
    report = operator.get_through([recreated], [new, controller("Deployment", "console", {"app": "console"}),
                                                claim("added"), headless])
    assert not any(field.get("drift") for one in report["changes"] for field in one["fields"])
    claims = operator.uids("pvc")
    operator.rollback_matches(report)
    way_out = operator.ask("rollback", "1")
    assert "availability/leftover-stays" in rules(way_out)
    assert not any(" patch " in command for step in way_out["plan"]["steps"] for command in step["commands"])
    operator.run()
    assert set(operator.uids("deployments")) == {"web"} and operator.uids("pvc") == claims


@pytest.mark.parametrize("flags", [(), WAIT], ids=["plain", "waiting"])
def test_a_rollback_gets_past_a_stuck_pod(operator, release, wait_for, flags):
    release.install(text([database()]), *WAIT)
    release.upgrade(text([changed(database(), IMAGE, "broken:1")]), check=True)
    wait_for(lambda: operator.images() == {"broken:1"})
    assert "availability/stuck-pod" in rules(operator.ask("rollback", *flags))
    operator.run()
    assert operator.images() == {"example.com/main:1.0.0"}


def test_an_automatic_rollback_is_judged(operator, release):
    flag = "--atomic" if release.helm.major == "3" else "--rollback-on-failure"
    release.install(text([claim("files")]), *WAIT)
    added = operator.plan([claim("files"), claim("more")], flag)
    assert (added["rollback"]["verdict"], rules(added), added["plan"]) == ("harmful", set(), None)
    grown = operator.plan([claim("files", "2Gi")], flag)
    assert rules(grown) == {"behavior/automatic-rollback-fails"}
    release.upgrade(text([claim("files", "2Gi")]), check=True)
    operator.rollback_matches(grown)


@pytest.mark.parametrize("helm", ["4"], indirect=True)
def test_the_script_asks_first_and_holds_neither_a_secret_nor_a_loose_context(operator, kubectl, tmp_path):
    old, new = relabelled("Deployment", "web")
    operator.release.install(text([old]), *WAIT)
    config = tmp_path / "config"
    config.write_text(kubectl("config", "view", "--raw").stdout)
    operator.plan([new], "--kubeconfig", config, "--set", "tag=2,auth.password=correct-horse-9")
    assert "correct-horse-9" not in (tmp_path / "plan.sh").read_text() + (tmp_path / "report.json").read_text()
    before = operator.uids("deployments")
    secret = {"PLAN_AUTH_PASSWORD": "correct-horse-9"}
    assert "Export PLAN_AUTH_PASSWORD" in operator.run(check=False).stderr
    assert operator.run(answer="n", env=secret, check=False).returncode == 1
    assert operator.uids("deployments") == before

    kubectl("config", "--kubeconfig", config, "unset", "current-context")
    operator.run(env={**secret, "KUBECONFIG": "/dev/null"})
    assert json.loads(operator.helm("get", "values", "app", "--output=json").stdout) == {
        "tag": 2, "auth": {"password": "correct-horse-9"}}
