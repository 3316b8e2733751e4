"""helm-risk's verdicts under ValidatingAdmissionPolicies equal the API server's, with what `snapshot` reads."""
import copy
import json
import subprocess

import pytest

from test_custom_verdicts import manifest

POD = {"containers": [{"name": "app", "image": "app:1", "resources": {"limits": {"cpu": 0.5, "memory": "1024Mi"}}},
                      {"name": "side", "image": "side"}]}
TEMPLATE = {"metadata": {"labels": {"app": "web"}}, "spec": POD}
OBJECTS = {
    "deployments": {"apiVersion": "apps/v1", "kind": "Deployment",
                    "spec": {"selector": {"matchLabels": {"app": "web"}}, "template": TEMPLATE}},
    "services": {"apiVersion": "v1", "kind": "Service", "spec": {"ports": [{"port": 80}]}},
    "secrets": {"apiVersion": "v1", "kind": "Secret", "stringData": {"key": "short"}},
    "pods": {"apiVersion": "v1", "kind": "Pod", "spec": POD},
}
SPEC = "object.spec.template.spec"


def check(expression, resource="deployments", **more):
    return {"resource": resource, "policy": {"validations": [{"expression": expression}], **more}}


def bound(row, **terms):
    return {**row, "binding": terms}


def matching(row, **criteria):
    return {**row, "criteria": criteria}


def conditions(*expressions):
    return [{"name": f"c{n}", "expression": text} for n, text in enumerate(expressions)]


NEVER, BROKEN = check("false"), check("object.nothing == 1")
SETTINGS = {"apiVersion": "v1", "kind": "ConfigMap"}
LIMITED = check("object.spec.replicas <= int(params.data.most)", paramKind=SETTINGS)
ROWS = [
    NEVER, BROKEN, check("true"), check("object.nothing == 1", failurePolicy="Ignore"),
    check("false", failurePolicy="Ignore"), bound(NEVER, validationActions=["Warn", "Audit"]),
    *(check(form.format(text), *kind) for form in ("{}", "!({})") for text, *kind in [
        ("object.spec.replicas == 1 && object.spec.strategy.type == 'RollingUpdate'",),
        (f"{SPEC}.containers[0].resources.limits == {{'cpu': '500m', 'memory': '1Gi'}}",),
        (f"{SPEC}.containers.all(c, has(c.resources))",), (f"{SPEC}.containers[1].resources.size() == 0",),
        (f"has({SPEC}.containers[1].securityContext)",), (f"has({SPEC}.securityContext.runAsUser)",),
        (f"{SPEC}.hostNetwork == false",), (f"{SPEC}.containers[1].imagePullPolicy == 'Always'",),
        ("object.metadata.labels['app.kubernetes.io/managed-by'] == 'Helm'",), ("oldObject == null",),
        ("has(oldObject.spec)",), ("oldObject.spec == object.spec",), ("request.operation == 'CREATE'",),
        ("request.name == object.metadata.name && request.namespace == object.metadata.namespace",),
        ("[request.kind.kind, request.resource.resource, 'a'] == ['Deployment', 'deployments', 'a']",),
        ("has(request.subResource)",), ("namespaceObject.metadata.labels.tier == 'gold'",),
        ("object.spec.ports[0].targetPort == 80 && object.spec.type == 'ClusterIP'", "services"),
        ("object.data.key.size() == 8 && !has(object.stringData)", "secrets"),
        ("object.spec.volumes.all(v, has(v.projected)) && object.spec.tolerations.size() == 2", "pods"),
        ("object.spec.containers[0].resources.requests.cpu == '500m'", "pods"),
        ("object.spec.serviceAccount == 'default' && object.spec.containers[1].volumeMounts.size() == 1", "pods")]),
    check("variables.b", variables=[{"name": "a", "expression": "object.spec.replicas"},
                                    {"name": "unused", "expression": "object.nothing"},
                                    {"name": "b", "expression": "variables.a == 1"}]),
    check("false", matchConditions=conditions("true", "false")), check("false", matchConditions=conditions("true")),
    check("true", matchConditions=conditions("object.nothing == 1")),
    check("false", matchConditions=conditions("object.nothing == 1", "false")),
    check("false", matchConditions=conditions("object.nothing == 1"), failurePolicy="Ignore"),
    bound(check("true", auditAnnotations=[{"key": "a", "valueExpression": "string(object.nothing)"}]),
          validationActions=["Audit"]),
    *(matching(NEVER, namespaceSelector={"matchLabels": {"tier": tier}}) for tier in ("gold", "iron")),
    matching(NEVER, excludeResourceRules=[{"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["*"],
                                           "resources": ["deployments"]}]),
    *({**NEVER, "rule": rule} for rule in [{"operations": ["UPDATE"]}, {"scope": "Cluster"}, {"apiVersions": ["v2"]},
                                           {"resourceNames": ["other"]}, {"resources": ["deployments/scale"]}]),
    *(bound(LIMITED, paramRef={"parameterNotFoundAction": action, **reference})
      for action in ("Allow", "Deny") for reference in [
          {"name": "wide"}, {"name": "narrow"}, {"name": "none"}, {"selector": {"matchLabels": {"is": "limit"}}},
          {"selector": {"matchLabels": {"is": "none"}}}, {"name": "elsewhere", "namespace": "kube-public"}]),
    bound(LIMITED, paramRef={"name": "none", "parameterNotFoundAction": "Deny"}, validationActions=["Warn"]),
    check("params == null", paramKind=SETTINGS),
]


def policy_and_binding(name, row):
    """They act only on the object that is labelled with their name."""
    head = {"apiVersion": "admissionregistration.k8s.io/v1", "metadata": {"name": name, "labels": {"test": "policies"}}}
    rule = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["CREATE"], "resources": [row["resource"]]}
    constraints = {"resourceRules": [{**rule, **row.get("rule", {})}], **row.get("criteria", {})}
    return [{**head, "kind": "ValidatingAdmissionPolicy", "spec": {"matchConstraints": constraints, **row["policy"]}},
            {**head, "kind": "ValidatingAdmissionPolicyBinding",
             "spec": {"policyName": name, "validationActions": ["Deny"],
                      "matchResources": {"objectSelector": {"matchLabels": {"row": name}}}, **row.get("binding", {})}}]


def subject(name, row, **labels):
    return {**copy.deepcopy(OBJECTS[row["resource"]]), "metadata": {"name": name, "labels": {"row": name, **labels}}}


def limit(name, most):
    return {**SETTINGS, "metadata": {"name": name, "labels": {"is": "limit"}}, "data": {"most": str(most)}}


@pytest.fixture
def policies(kubectl, kube_version, wait_for):
    """`policies(rows)` puts them in force, and gives their names."""
    if int(kube_version.split(".")[1]) < 30:
        pytest.skip("policies are on from 1.30")

    def enforce(rows):
        names = [f"{kubectl.namespace}-{n}" for n in range(len(rows) + 1)]
        kubectl.apply(manifest(one for pair in zip(names, [*rows, NEVER]) for one in policy_and_binding(*pair)))
        probe = json.dumps(subject(names[-1], NEVER))
        wait_for(lambda: "denied" in kubectl.apply(probe, "--dry-run=server", check=False).stderr)
        return names[:-1]
    yield enforce
    kubectl("delete", "validatingadmissionpolicybindings,validatingadmissionpolicies", "--selector=test=policies")


def test_verdicts(risk, kubectl, policies, wait_for, tmp_path):
    kubectl("label", "namespace", kubectl.namespace, "tier=gold")
    kubectl.apply(manifest([limit("wide", 5), limit("narrow", 0)]))
    subprocess.run(["kubectl", "apply", "--namespace=kube-public", "--filename=-"], check=True, text=True,
                   input=json.dumps(limit("elsewhere", 5)))
    wait_for(lambda: kubectl.get("serviceaccount", "default"))
    names = policies(ROWS)
    sent = manifest(subject(*pair, **{"app.kubernetes.io/managed-by": "Helm"}) for pair in zip(names, ROWS))
    done = kubectl("create", "--dry-run=server", "--output=name", "--filename=-", stdin=sent, check=False)
    accepted = {line.split("/")[1] for line in done.stdout.split()}
    assert 0 < len(accepted) < len(ROWS)

    (tmp_path / "old.yaml").write_text("")
    (tmp_path / "new.yaml").write_text(manifest(subject(*pair) for pair in zip(names, ROWS)))
    (tmp_path / "live.json").write_text(risk("snapshot", "--namespace", kubectl.namespace).stdout)
    release = risk.release("diff", "old.yaml", "new.yaml", "--live", "live.json", "--namespace", kubectl.namespace,
                           cwd=tmp_path)
    denied = {f["object"]["name"]: f["message"] for f in release["findings"]
              if f["rule"] == "apply/denied-by-policy" and f["severity"] == "error"}
    wrong = [f"{row}: {denied.get(name, 'only the server denies it')}" for name, row in zip(names, ROWS)
             if (name in accepted) == (name in denied)]
    assert not wrong, "\n".join(wrong)
    assert [line for line in release["unchecked"] if "olic" in line] == []


@pytest.mark.parametrize("operation, cpu, fails_helm_3", [
    ("UPDATE", "500m", False), ("UPDATE", 0.5, True), ("DELETE", "500m", False)])
def test_an_unchanged_or_deleted_object(risk, release, kubectl, policies, tmp_path, operation, cpu, fails_helm_3):
    """Helm 3 sends an unchanged object only if the server spells some value another way."""
    guarded = subject(f"{kubectl.namespace}-0", NEVER)
    guarded["spec"]["template"]["spec"]["containers"][0]["resources"]["limits"] = {"cpu": cpu}
    old = manifest([limit("wide", 1), guarded])
    new = manifest([limit("wide", 2)] + [guarded] * (operation == "UPDATE"))
    release.install(old)
    policies([{**NEVER, "rule": {"operations": [operation]}}])
    for name, text in {"old.yaml": old, "new.yaml": new,
                       "live.json": risk("snapshot", "--namespace", kubectl.namespace).stdout}.items():
        (tmp_path / name).write_text(text)
    findings = risk.release("diff", "old.yaml", "new.yaml", "--live", "live.json", *release.flags,
                            cwd=tmp_path)["findings"]
    predicted = any(f["rule"] == "apply/denied-by-policy" and f["severity"] == "error" for f in findings)
    assert predicted == (release.upgrade(new).returncode != 0) == (release.helm.major == "4" or fails_helm_3)


def webhook_with(name, condition):
    return {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "MutatingWebhookConfiguration",
            "metadata": {"name": name},
            "webhooks": [{"name": "hook.example.com", "clientConfig": {"url": "https://hook.example.com"},
                          "sideEffects": "None", "admissionReviewVersions": ["v1"],
                          "matchConditions": conditions(condition)}]}


def test_policies_that_do_not_compile(risk, kubectl, kube_version, policies, tmp_path):
    rows = [check(text) for text in [
        "true", "object.spec.paused", "object.spec.paused == true", "object.", "params.a == 1", "request.nothing == 1",
        "request.name == 1", "request.dryRun", "variables.none", "namespaceObject.metadata.labels.a == 1",
        "object.a in [1, 'a']", "authorizer.group('').resource('pods').check('get').allowed()", "object.a.b()"]]
    rows += [check("variables.a", variables=[{"name": "a", "expression": text}]) for text in ("true", "1", "object.a")]
    rows += [check("true", matchConditions=conditions(text)) for text in ("1", "object.a", "true")]
    objects = [policy_and_binding(f"row{n}", row)[0] for n, row in enumerate(rows)]
    for text in ("true", "object.a", "1", "request.nothing == 1", "params.a == 1", "has(namespaceObject.spec)",
                 "!('system:nodes' in request.userInfo.groups)", "authorizer.path('/').check('get').allowed()"):
        objects.append(webhook_with(f"row{len(rows)}", text))
        rows.append(f"a webhook's condition {text}")
    done = kubectl("create", "--dry-run=server", "--output=name", "--filename=-", stdin=manifest(objects), check=False)
    (tmp_path / "old.yaml").write_text("")
    (tmp_path / "new.yaml").write_text(manifest(objects))
    findings = risk.release("diff", "old.yaml", "new.yaml", "--kube-version", kube_version, cwd=tmp_path)["findings"]
    refused = {f["object"]["name"] for f in findings if f["rule"] == "apply/invalid-policy"}
    accepted = {line.split("/")[1] for line in done.stdout.split()}
    assert refused and accepted
    assert [row for n, row in enumerate(rows) if (f"row{n}" in accepted) == (f"row{n}" in refused)] == []
