"""Compares effective permissions with the API server's own answers, over seeded random RBAC.

The old manifest grants each probed permission through a role of its own, and the new one drops them all. So an
account is reported to lose a probe exactly when helm-risk finds that the snapshot does not grant it.
"""
import itertools
import json
import random

import pytest

RBAC = "rbac.authorization.k8s.io"
VERBS = ["get", "list", "create", "delete"]
RESOURCES = [("", "pods"), ("", "pods/log"), ("", "secrets"), ("apps", "deployments"), ("apps", "deployments/scale"),
             ("coordination.k8s.io", "leases"), (RBAC, "roles")]
BUILT_IN = ["view", "edit", "admin", "system:auth-delegator"]


def rbac(kind, name, namespace=None, labels=None, **fields):
    metadata = {"name": name, "labels": labels or {}, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": f"{RBAC}/v1", "kind": kind, "metadata": metadata, **fields}


def binding(name, namespace, role, subjects, labels=None):
    return rbac("RoleBinding" if namespace else "ClusterRoleBinding", name, namespace, labels,
                roleRef={"apiGroup": RBAC, "kind": role[0], "name": role[1]}, subjects=subjects)


def as_list(objects):
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})


def random_rule(rng, urls):
    verbs = rng.choice([["*"], rng.sample(VERBS, 2), rng.sample(VERBS, 1)])
    if urls and rng.random() < 0.25:
        return {"verbs": verbs, "nonResourceURLs": [rng.choice(["/metrics", "/debug/*"])]}
    group, resource = rng.choice(RESOURCES)
    return {"verbs": verbs, "apiGroups": [rng.choice([group, group, "*"])],
            "resources": [rng.choice([resource] * 4 + ["*", "*/scale"])],
            "resourceNames": rng.choice([[], [], ["one"]])}


def random_subject(rng, accounts, bound_in):
    namespace, name = rng.choice(accounts)
    form = rng.random()
    if form < 0.1:
        return {"apiGroup": RBAC, "kind": "Group", "name": f"system:serviceaccounts:{namespace}"}
    if form < 0.35:
        return {"apiGroup": RBAC, "kind": "User", "name": f"system:serviceaccount:{namespace}:{name}"}
    return {"kind": "ServiceAccount", "name": name, **({} if namespace == bound_in else {"namespace": namespace})}


def random_rbac(rng, tag, namespaces, accounts):
    def label(*aggregates):
        return {"test": tag, **{f"{tag}/{name}": "true" for name in aggregates}}

    def aggregate(name, labels):
        selectors = [{"matchLabels": {f"{tag}/{name}": "true"}}]
        return rbac("ClusterRole", f"{tag}-{name}", labels=labels, aggregationRule={"clusterRoleSelectors": selectors})

    objects = [aggregate("outer", label()), aggregate("inner", label("outer"))]
    for number, labels in enumerate([label("inner"), label("outer"), label(), label()]):
        objects.append(rbac("ClusterRole", f"{tag}-{number}", labels=labels,
                            rules=[random_rule(rng, urls=True) for _ in range(2)]))
    shared = [("ClusterRole", name) for name in [role["metadata"]["name"] for role in objects] + BUILT_IN]
    for namespace, name in itertools.product(namespaces, "ab"):
        objects.append(rbac("Role", name, namespace, label(), rules=[random_rule(rng, urls=False) for _ in range(2)]))
    for number, role in enumerate(shared + [("Role", name) for name in ["a", "a", "b", "b", "absent"]]):
        namespace = rng.choice(namespaces if role[0] == "Role" else [*namespaces, None])
        subjects = [random_subject(rng, accounts, namespace)]
        objects.append(binding(f"{tag}-{number}", namespace, role, subjects, label()))
    return objects


def random_probes(rng, namespaces):
    probes = [{"verb": "get", "path": path} for path in ["/metrics", "/debug/pprof", "/version"]]
    for _ in range(37):
        group, resource = rng.choice(RESOURCES)
        probes.append({"verb": rng.choice(VERBS), "group": group, "resource": resource,
                       "namespace": rng.choice([*namespaces, *namespaces, ""]), "name": rng.choice(["", "one"])})
    return probes


def review(account, probe):
    namespace, name = account
    spec = {"user": f"system:serviceaccount:{namespace}:{name}",
            "groups": ["system:serviceaccounts", f"system:serviceaccounts:{namespace}", "system:authenticated"]}
    if "path" in probe:
        spec["nonResourceAttributes"] = probe
    else:
        resource, _, subresource = probe["resource"].partition("/")
        spec["resourceAttributes"] = {**probe, "resource": resource, "subresource": subresource}
    return {"apiVersion": "authorization.k8s.io/v1", "kind": "SubjectAccessReview", "spec": spec}


def denied_by_server(kubectl, accounts, probes):
    questions = list(itertools.product(accounts, range(len(probes))))
    reviews = as_list([review(account, probes[number]) for account, number in questions])
    answers = kubectl("create", "--filename=-", "--validate=false", '--output=jsonpath={.status.allowed}{"\\n"}',
                      stdin=reviews).stdout.split()
    return {question for question, allowed in zip(questions, answers, strict=True) if allowed == "false"}


def probe_manifest(accounts, probes):
    subjects = [{"kind": "ServiceAccount", "namespace": namespace, "name": name} for namespace, name in accounts]
    objects = []
    for number, probe in enumerate(probes):
        target = {"nonResourceURLs": [probe["path"]]} if "path" in probe else {
            "apiGroups": [probe["group"]], "resources": [probe["resource"]],
            "resourceNames": [probe["name"]] if probe["name"] else []}
        name = f"probe-{number}"
        objects += [rbac("ClusterRole", name, rules=[{"verbs": [probe["verb"]], **target}]),
                    binding(name, probe.get("namespace"), ("ClusterRole", name), subjects)]
    return objects


def denied_by_model(risk, folder, probing, snapshot):
    (folder / "old.json").write_text(as_list(probing))
    (folder / "new.json").write_text("")
    (folder / "live.json").write_text(as_list(snapshot + probing))
    findings = risk.release("diff", "old.json", "new.json", "--live", "live.json", cwd=folder)["findings"]
    return {((loser["namespace"], loser["name"]), int(finding["object"]["name"].removeprefix("probe-")))
            for finding in findings if finding["rule"] == "rbac/permissions-lost"
            for loser in finding["related"] if loser["kind"] == "ServiceAccount"}


@pytest.fixture
def second_namespace(kubectl, namespace):
    kubectl("create", "namespace", f"{namespace}-b")
    yield f"{namespace}-b"
    kubectl("delete", "namespace", f"{namespace}-b", "--wait=false")
    kubectl("delete", "clusterroles,clusterrolebindings", f"--selector=test={namespace}", "--wait=false")


@pytest.mark.parametrize("seed", [1, 2])
def test_permissions_match_the_server(risk, kubectl, namespace, second_namespace, wait_for, tmp_path, seed):
    rng = random.Random(seed)
    namespaces = [namespace, second_namespace]
    accounts = list(itertools.product(namespaces, ["x", "y", "z"]))
    objects = random_rbac(rng, namespace, namespaces, accounts)
    probes = random_probes(rng, namespaces)
    kubectl("create", "--namespace=", "--filename=-", stdin=as_list(objects))
    parts = [rule for part in objects[2:4] for rule in kubectl.get("clusterrole", part["metadata"]["name"])["rules"]]
    wait_for(lambda: all(rule in (kubectl.get("clusterrole", f"{namespace}-outer")["rules"] or []) for rule in parts))

    denied = denied_by_server(kubectl, accounts, probes)
    assert 20 < len(denied) < len(accounts) * len(probes) - 20
    probing = probe_manifest(accounts, probes)
    cluster = kubectl.get("roles,rolebindings,clusterroles,clusterrolebindings", "--all-namespaces")["items"]
    assert denied_by_model(risk, tmp_path, probing, cluster) == denied
    # Without the cluster's own roles, the table of built-in ones and the model of aggregation must do.
    assert denied_by_model(risk, tmp_path, probing, objects) == denied
