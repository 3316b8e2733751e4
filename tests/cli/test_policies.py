"""What CEL rules and admission policies leave open or in doubt, and what their messages may show."""
import json

import pytest

ADMISSION = "admissionregistration.k8s.io/v1"


def resource(api_version, kind, name, **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **fields}


def settings(colour):
    return resource("v1", "ConfigMap", "settings", data={"colour": colour})


def policy(expression, resources="configmaps", binding=None, message=None, **spec):
    rule = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["*"], "resources": [resources]}
    validation = {"expression": expression, **({"messageExpression": message} if message else {})}
    return [resource(ADMISSION, "ValidatingAdmissionPolicy", "guard",
                     spec={"matchConstraints": {"resourceRules": [rule]}, "validations": [validation], **spec}),
            resource(ADMISSION, "ValidatingAdmissionPolicyBinding", "guard",
                     spec={"policyName": "guard", "validationActions": ["Deny"], **(binding or {})})]


@pytest.fixture
def judge(risk, tmp_path):
    def release(live, old=(settings("red"),), new=(settings("blue"),), flags=()):
        for name, objects in {"old": old, "new": new, "live": live}.items():
            (tmp_path / name).write_text("\n---\n".join(map(json.dumps, objects)))
        return risk.release("diff", "old", "new", "--kube-version", "1.34", "--helm-version", "4",
                            *(["--live", "live"] if live else []), *flags, cwd=tmp_path)
    return release


def denials(release):
    return [finding["severity"] for finding in release["findings"] if finding["rule"] == "apply/denied-by-policy"]


def about(word, release):
    return [line for line in release["unchecked"] if word in line]


def in_namespaces(operator):
    selector = {"matchExpressions": [{"key": "guarded", "operator": operator}]}
    return policy("false", binding={"matchResources": {"namespaceSelector": selector}})


@pytest.mark.parametrize("live, cause", [
    (policy("request.userInfo.username == 'ci'"), "the requesting user"),
    (policy("authorizer.requestResource.check('edit').allowed()"), "the requesting user's rights"),
    (policy("false", matchConditions=[{"name": "a", "expression": "'ci' in request.userInfo.groups"}]),
     "the requesting user"),
    (policy("namespaceObject.metadata.labels.tier == 'gold'"), "a Namespace that is not at hand"),
    (policy("params.a == 1", paramKind={"apiVersion": "example.com/v1", "kind": "Limit"},
            binding={"paramRef": {"name": "a", "parameterNotFoundAction": "Deny"}}), "parameters that are not at hand"),
    (in_namespaces("Exists"), "labels that are not at hand"),
    (policy("false")[1:], "a definition that is not at hand"),
    (policy("object.data.colour == '(withheld)'"), "an expression whose text is not known"),
])
def test_what_only_the_cluster_knows_is_unchecked(judge, live, cause):
    release = judge(live)
    assert denials(release) == []
    assert about("guard", release) == [f"Whether admission policy guard allows the upgrade: that involves {cause}."]


@pytest.mark.parametrize("operator, found", [("&& false", ["error"]), ("|| true", [])])
def test_an_unknown_does_not_matter_beside_what_decides(judge, operator, found):
    release = judge(policy(f"request.userInfo.username == 'ci' {operator}"))
    assert (denials(release), about("guard", release)) == (found, [])


MUTATOR = resource(ADMISSION, "MutatingWebhookConfiguration", "mender", webhooks=[{
    "name": "mender.example.com", "clientConfig": {"url": "https://mender.example.com"},
    "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["UPDATE"], "resources": ["configmaps"]}]}])


def mutating_policy(resources):
    return [{**one, "kind": one["kind"].replace("Validating", "Mutating")} for one in policy("true", resources)]


def test_a_mutating_policy_for_other_kinds_averts_nothing(judge):
    assert denials(judge(policy("false") + mutating_policy("pods"))) == ["error"]


@pytest.mark.parametrize("live", [in_namespaces("DoesNotExist"), policy("false") + [MUTATOR],
                                  policy("false") + mutating_policy("configmaps")])
def test_a_denial_that_something_may_avert_is_a_warning(judge, live):
    assert denials(judge(live)) == ["warning"]


@pytest.mark.parametrize("before, after, found", [
    ("false", "false", ["error"]), ("true", "false", ["warning"]), ("false", "true", ["warning"])])
def test_a_policy_that_changes_just_before_a_write_proves_nothing(judge, before, after, found):
    old, new = ([*policy(text, "widgets"), resource("example.com/v1", "Widget", "one", spec={"size": size})]
                for text, size in ((before, 1), (after, 2)))
    assert denials(judge([], old, new)) == found


def workloads(labels):
    pod = {"metadata": {"labels": {"app": "web", **labels}},
           "spec": {"restartPolicy": "Always", "containers": [{"name": "app", "image": "app:1"}]}}
    job = {"metadata": {"labels": labels}, "spec": {"template": {"spec": {**pod["spec"], "restartPolicy": "Never"}}}}
    return [resource("apps/v1", "Deployment", "web",
                     spec={"selector": {"matchLabels": {"app": "web"}}, "template": pod}),
            resource("batch/v1", "CronJob", "report", spec={"schedule": "@daily", "jobTemplate": job})]


@pytest.mark.parametrize("resources, denied", [("replicasets", "next ReplicaSet of Deployment default/web"),
                                               ("jobs", "next Job of CronJob default/report")])
def test_what_controllers_create_between_a_workload_and_its_pods(judge, resources, denied):
    live = policy("has(object.metadata.labels) && 'team' in object.metadata.labels", resources)
    assert judge(live, new=[settings("red"), *workloads({"team": "a"})])["findings"] == []
    finding, = judge(live, new=[settings("red"), *workloads({})])["findings"]
    assert (finding["rule"], finding["severity"]) == ("availability/policy-refuses-pods", "error")
    assert denied in finding["message"]


@pytest.mark.parametrize("new, is_open", [
    (policy("true"), False), (mutating_policy("pods"), True), (policy("object.`a-b` == 1"), True),
    (policy("object.spec.replicas < unknown-variable-most"), True)])
def test_only_an_expression_that_cannot_be_compiled_here_is_unchecked(judge, new, is_open):
    release = judge([], [], new[:1], ["--kube-version", "1.36"])
    assert [finding for finding in release["findings"] if finding["rule"] == "apply/invalid-policy"] == []
    assert bool(about("compile", release)) == is_open


def test_helms_own_record_is_judged_too(judge):
    release = judge(policy("has(object.metadata.labels.team)", "secrets"))
    assert [finding["object"]["name"] for finding in release["findings"]] == ["sh.helm.release.v1.app"]


@pytest.mark.parametrize("expression, message", [
    ("object.data.key.size() > 99", "'it is ' + object.data.key.split('').join('-')"),
    ("{'a': true}[object.data.key.split('').join('-')]", None),
])
def test_a_policy_judges_a_secret_but_cannot_quote_it(judge, expression, message):
    secret = resource("v1", "Secret", "login", data={"key": "c2VzYW1lMTIz"})
    live = policy(f"object.type != 'Opaque' || {expression}", "secrets", message=message)
    release = judge(live, new=[settings("red"), secret])
    assert denials(release) == ["error"]
    assert "c-2-V" not in json.dumps(release) and "c2VzYW1l" not in json.dumps(release)


def definition(rule, **version):
    spec = {"type": "object", "properties": {"size": {"type": "integer"}}}
    schema = {"type": "object", "properties": {"spec": spec, "status": spec}, "x-kubernetes-validations": [rule]}
    return resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com", spec={
        "group": "example.com", "scope": "Namespaced", "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema},
                      **version}]})


def widget(size, **more):
    return resource("example.com/v1", "Widget", "one", spec={"size": size}, **more)


def test_a_rule_on_the_status_needs_the_live_object(judge):
    crd = definition({"rule": "self.spec.size >= self.status.size"}, subresources={"status": {}})
    release = judge([crd], [widget(3)], [widget(1)])
    assert release["findings"] == []
    assert about("CEL", release) == ["Some CEL rules of Widget are not evaluated, as they involve the live status."]
    release = judge([crd, widget(3, status={"size": 2})], [widget(3)], [widget(1)])
    assert [finding["rule"] for finding in release["findings"]] == ["apply/invalid-custom-resource"]


@pytest.mark.parametrize("version, refused", [("1.24", False), ("1.29", True), ("1.30", False)])
def test_an_unchanged_value_that_breaks_a_rule_is_refused_only_before_ratcheting(judge, version, refused):
    crd = definition({"rule": "true"})
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["x-kubernetes-validations"] = [
        {"rule": "self.size < 3"}]
    new = {**widget(3), "metadata": {"name": "one", "labels": {"a": "b"}}}
    assert bool(judge([crd], [widget(3)], [new], ["--kube-version", version])["findings"]) == refused


def kyverno(kind):
    return resource("kyverno.io/v1", "ClusterPolicy", "other",
                    spec={"rules": [{"match": {"any": [{"resources": {"kinds": [kind]}}]}}]})


def gatekeeper(**spec):
    return resource("constraints.gatekeeper.sh/v1beta1", "RequiredLabels", "other", spec=spec)


@pytest.mark.parametrize("other, named", [
    (kyverno("v1/ConfigMap"), True), (kyverno("*"), True), (kyverno("Pod"), False), (gatekeeper(), True),
    (gatekeeper(match={"kinds": [{"kinds": ["Namespace"]}]}), False), (gatekeeper(enforcementAction="dryrun"), False),
    (gatekeeper(match={"excludedNamespaces": ["def*"]}), False), (gatekeeper(match={"namespaces": ["shop"]}), False),
])
def test_the_policies_of_other_controllers_are_named(judge, other, named):
    lines = about("--server-dry-run", judge([other]))
    assert [line.endswith(f"{other['kind']} other.") for line in lines] == [True] * named


def test_a_snapshot_without_policies_says_so(judge):
    assert about("Admission policies", judge([settings("red")]))
    assert not about("Admission policies", judge(policy("true")))
    assert not about("Admission policies", judge([settings("red")], flags=["--kube-version", "1.29"]))
