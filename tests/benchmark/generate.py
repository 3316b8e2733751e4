"""Large inputs for the benchmark. Each generator returns the text of its files by name."""
from __future__ import annotations

import json
from typing import Any

import yaml

Json = dict[str, Any]
RBAC = "rbac.authorization.k8s.io"


def named(version: str, kind: str, name: str, namespace: str, **fields: Any) -> Json:
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name, "namespace": namespace}, **fields}


def deployment(name: str, namespace: str = "default", tag: str = "1.0") -> Json:
    container = {"name": "main", "image": f"example.com/app:{tag}", "args": ["--port=8080", "--v=2"],
                 "ports": [{"name": "http", "containerPort": 8080}], "envFrom": [{"configMapRef": {"name": name}}]}
    pod = {"metadata": {"labels": {"app": name, "tier": "web"}},
           "spec": {"serviceAccountName": name, "containers": [container]}}
    return named("apps/v1", "Deployment", name, namespace,
                 spec={"selector": {"matchLabels": {"app": name}}, "template": pod})


def service(name: str) -> Json:
    return named("v1", "Service", name, "default",
                 spec={"selector": {"app": name, "tier": "web"}, "ports": [{"port": 80, "targetPort": "http"}]})


def role(name: str, verbs: list[str]) -> Json:
    return named(f"{RBAC}/v1", "Role", name, "default",
                 rules=[{"apiGroups": [""], "resources": ["pods"], "verbs": verbs}])


def binding(name: str, role_name: str, account: str) -> Json:
    return named(f"{RBAC}/v1", "RoleBinding", name, "default",
                 roleRef={"apiGroup": RBAC, "kind": "Role", "name": role_name},
                 subjects=[{"kind": "ServiceAccount", "name": account, "namespace": "default"}])


def manifest(objects: list[Json]) -> str:
    return str(yaml.dump_all(objects, Dumper=yaml.CSafeDumper))


def applications(count: int, prefix: str, tag: str) -> str:
    names = [f"{prefix}-{number}" for number in range(count // 4)]
    return manifest([one for name in names for one in (
        deployment(name, tag=tag), service(name), named("v1", "ServiceAccount", name, "default"),
        named("v1", "ConfigMap", name, "default", data={"NAME": name, "VERSION": tag}))])


def objects_with_a_new_image(count: int) -> dict[str, str]:
    return {"old": applications(count, "app", "1.0"), "new": applications(count, "app", "1.1")}


def renamed_objects(count: int) -> dict[str, str]:
    return {"old": applications(count, "app", "1.0"), "new": applications(count, "shop", "1.0")}


def roles_and_bindings(count: int) -> dict[str, str]:
    def side(verbs: list[str]) -> str:
        return manifest([one for name in (f"app-{number}" for number in range(count // 4)) for one in (
            deployment(name), role(name, verbs), binding(name, name, name), binding(f"{name}-shared", "app-0", name))])
    return {"old": side(["get", "list"]), "new": side(["get"])}


def objects_with_selectors(count: int) -> dict[str, str]:
    def side(tag: str) -> str:
        return manifest([one for name in (f"app-{number}" for number in range(count // 4)) for one in (
            deployment(name, tag=tag), service(name),
            named("policy/v1", "PodDisruptionBudget", name, "default",
                  spec={"maxUnavailable": 1, "selector": {"matchLabels": {"app": name}}}),
            named("networking.k8s.io/v1", "NetworkPolicy", name, "default",
                  spec={"podSelector": {"matchLabels": {"app": name}}, "ingress": [{"ports": [{"port": 8080}]}]}))])
    return {"old": side("1.0"), "new": side("1.1")}


def live_users_of_a_deleted_role(count: int) -> dict[str, str]:
    """Two workloads for every five bindings, all of which refer to a Role that the upgrade deletes."""
    workloads = count * 2 // 7
    live = [deployment(f"app-{number}") for number in range(workloads)] + [role("shared", ["get"])]
    live += [binding(f"user-{number}", "shared", f"app-{number % workloads}") for number in range(count - workloads)]
    kept = named("v1", "ConfigMap", "settings", "default")
    return {"old": manifest([kept, role("shared", ["get"])]), "new": manifest([kept]),
            "live": json.dumps({"apiVersion": "v1", "kind": "List", "items": live})}


OBJECTS = [objects_with_a_new_image, renamed_objects, roles_and_bindings, objects_with_selectors,
           live_users_of_a_deleted_role]
