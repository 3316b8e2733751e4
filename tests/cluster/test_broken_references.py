"""Upgrades that Helm reports as a success: helm-risk predicts the harm, and the control plane then shows it."""
import pytest

pytestmark = pytest.mark.parametrize("helm", ["4"], indirect=True)

WORKLOAD = """
apiVersion: apps/v1
kind: Deployment
metadata: {name: %(name)s}
spec:
  selector: {matchLabels: {app: %(name)s}}
  template:
    metadata: {labels: {app: %(name)s}}
    spec:
      containers: [{name: main, image: "example.com/app:1.0.0"}]
      %(pod)s
"""

ROLE = """
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: %s}
rules: [{apiGroups: [""], resources: [pods], verbs: [%s]}]
"""

BINDING = """
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: controller}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: agents}
subjects: [{kind: ServiceAccount, name: controller}]
"""


def workload(name="app", pod=""):
    return WORKLOAD % {"name": name, "pod": pod}


def account(name):
    return f"apiVersion: v1\nkind: ServiceAccount\nmetadata: {{name: {name}}}\n"


def manifest(*documents):
    return "---\n".join(documents)


CONTROLLER = manifest(account("controller"), BINDING, workload("controller", pod="serviceAccountName: controller"))


@pytest.fixture
def predict(risk, release, kubectl, kube_version, tmp_path):
    """The one finding of a rule, given a snapshot of some kinds."""
    def finding(rule, old, new, kinds):
        (tmp_path / "old.yaml").write_text(old)
        (tmp_path / "new.yaml").write_text(new)
        (tmp_path / "live.yaml").write_text(kubectl("get", kinds, "--output=yaml").stdout)
        findings = risk.release("diff", "old.yaml", "new.yaml", "--live", "live.yaml", "--kube-version", kube_version,
                                *release.flags, cwd=tmp_path)["findings"]
        [found] = [each for each in findings if each["rule"] == rule]
        return found
    return finding


def lists_pods(kubectl):
    return kubectl("get", "pods", f"--as=system:serviceaccount:{kubectl.namespace}:controller", check=False)


def test_controller_outside_the_release_is_forbidden(release, kubectl, namespace, predict, wait_for):
    old, new = ROLE % ("agents", "list"), ROLE % ("build-agents", "list")
    release.install(old)
    kubectl.apply(CONTROLLER)
    wait_for(lambda: lists_pods(kubectl).returncode == 0)

    finding = predict("rbac/deleted-role-in-use", old, new, "roles,rolebindings,deployments,serviceaccounts")
    assert finding["severity"] == "error"
    assert finding["impact"] == f"Deployment {namespace}/controller loses list on pods in {namespace}"

    release.upgrade(new, check=True)
    refusal = wait_for(lambda: lists_pods(kubectl).stderr)
    assert "Forbidden" in refusal and '"agents" not found' in refusal


def test_dropped_verb_is_forbidden(release, kubectl, namespace, predict, wait_for):
    old, new = (manifest(ROLE % ("agents", verbs), CONTROLLER) for verbs in ["get, list", "get"])
    release.install(old)
    wait_for(lambda: lists_pods(kubectl).returncode == 0)

    finding = predict("rbac/permissions-lost", old, new, "roles,rolebindings,deployments")
    assert finding["severity"] == "warning"
    assert f"Deployment {namespace}/controller loses list on pods" in finding["impact"]

    release.upgrade(new, check=True)
    assert "Forbidden" in wait_for(lambda: lists_pods(kubectl).stderr)


def test_pod_stays_pending_without_its_claim(release, kubectl, predict, wait_for):
    old, new = workload(), workload(pod="volumes: [{name: data, persistentVolumeClaim: {claimName: shared}}]")
    release.install(old)
    kubectl.apply("apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: unrelated}\n"
                  "spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}")
    # With no node at all, the scheduler gives that as its reason and looks no further.
    kubectl.apply(f"apiVersion: v1\nkind: Node\nmetadata: {{name: {kubectl.namespace}}}\nspec: {{unschedulable: true}}")
    try:
        finding = predict("reference/missing-object", old, new, "deployments,persistentvolumeclaims")
        assert finding["severity"] == "error" and "stay Pending" in finding["impact"]

        release.upgrade(new, check=True)
        [status] = wait_for(lambda: [pod["status"] for pod in kubectl.get("pods")["items"]
                                     if 'persistentvolumeclaim "shared" not found' in str(pod["status"])])
        assert status["phase"] == "Pending"
    finally:
        kubectl("delete", "node", kubectl.namespace)


def test_no_pod_is_created_without_its_account(release, kubectl, predict, wait_for):
    old = manifest(account("app"), workload(pod="serviceAccountName: app"))
    release.install(old)
    new = manifest(account("web"), workload(pod="serviceAccountName: app"))

    finding = predict("reference/deleted-object-in-use", old, new, "deployments,serviceaccounts")
    assert finding["severity"] == "error" and "No pod of Deployment" in finding["impact"]

    release.upgrade(new, check=True)
    kubectl("rollout", "restart", "deployment/app")
    wait_for(lambda: 'serviceaccount "app" not found' in str(kubectl.get("replicasets")["items"]))
