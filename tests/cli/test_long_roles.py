"""A long role is indexed, and must allow just what a short one does."""
import json

import pytest

RBAC = "rbac.authorization.k8s.io"


def rule(group, resource, *names):
    return {"apiGroups": [group], "resources": [resource], "verbs": ["get"], "resourceNames": list(names)}


def url(pattern):
    return {"nonResourceURLs": [pattern], "verbs": ["get"]}


def release(rules):
    pod = {"containers": [{"name": "main", "image": "example.com/app:1.0"}]}
    return "\n---\n".join(json.dumps({"metadata": {"name": "app"}, **one}) for one in [
        {"apiVersion": "apps/v1", "kind": "Deployment", "spec": {
            "selector": {"matchLabels": {"a": "b"}}, "template": {"metadata": {"labels": {"a": "b"}}, "spec": pod}}},
        {"apiVersion": f"{RBAC}/v1", "kind": "ClusterRole", "rules": rules},
        {"apiVersion": f"{RBAC}/v1", "kind": "ClusterRoleBinding",
         "roleRef": {"apiGroup": RBAC, "kind": "ClusterRole", "name": "app"},
         "subjects": [{"kind": "ServiceAccount", "name": "default", "namespace": "default"}]}])


@pytest.mark.parametrize("padding", [0, 100])
@pytest.mark.parametrize("old, new, is_lost", [
    (rule("", "pods"), rule("*", "pods"), False),
    (rule("", "pods"), rule("", "*"), False),
    (rule("", "pods"), rule("apps", "pods"), True),
    (rule("", "pods/log"), rule("", "*/log"), False),
    (rule("", "pods/log"), rule("", "pods"), True),
    (rule("", "pods", "a"), rule("", "pods"), False),
    (rule("", "pods", "a"), rule("*", "*", "b", "a"), False),
    (rule("", "pods"), rule("", "pods", "a"), True),
    (url("/logs/app"), url("/logs/*"), False),
    (url("/logs/app"), url("/logs"), True),
])
def test_what_covers_a_permission(risk, tmp_path, padding, old, new, is_lost):
    others = [rule(f"g{number}.example.com", "things") for number in range(padding)]
    (tmp_path / "old.yaml").write_text(release([*others, old]))
    (tmp_path / "new.yaml").write_text(release([*others, new]))
    findings = risk.release("diff", "old.yaml", "new.yaml", cwd=tmp_path)["findings"]
    assert ("rbac/permissions-lost" in [finding["rule"] for finding in findings]) == is_lost
