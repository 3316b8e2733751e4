"""Inputs that grow along one axis each. Each generator returns the text of its files by name."""
from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from generate import RBAC, Json, manifest, named

Side = Callable[[int, int], list[Json]]
Generator = Callable[[int], dict[str, str]]

AXES: list[Generator] = []


def axis(side: Side) -> Generator:
    """`side(count, version)` gives the objects of the old side for version 1, and of the new one for 2."""
    @functools.wraps(side)
    def generator(count: int) -> dict[str, str]:
        return {"old": manifest(side(count, 1)), "new": manifest(side(count, 2))}
    AXES.append(generator)
    return generator


def workload(name: str = "app", volumes: list[Json] | None = None, **container: Any) -> Json:
    pod = {"containers": [{"name": "main", "image": "example.com/app:1.0", **container}], "volumes": volumes or []}
    return named("apps/v1", "Deployment", name, "default", spec={
        "selector": {"matchLabels": {"app": name}},
        "template": {"metadata": {"labels": {"app": name, "tier": "web"}}, "spec": pod}})


def service(ports: list[Json]) -> Json:
    return named("v1", "Service", "app", "default", spec={"selector": {"app": "app"}, "ports": ports})


def ingress(name: str, hosts: list[str]) -> Json:
    path = {"path": "/", "pathType": "Prefix", "backend": {"service": {"name": "app", "port": {"number": 80}}}}
    return named("networking.k8s.io/v1", "Ingress", name, "default",
                 spec={"rules": [{"host": host, "http": {"paths": [path]}} for host in hosts]})


@axis
def rules_of_a_role(count: int, version: int) -> list[Json]:
    rules = [{"apiGroups": [f"g{number}.example.com"], "verbs": ["get", "list", "update"],
              "resources": ["cats", "cats/status", f"birds{version}"]} for number in range(count)]
    return [workload(), named(f"{RBAC}/v1", "Role", "app", "default", rules=rules),
            named(f"{RBAC}/v1", "RoleBinding", "app", "default",
                  roleRef={"apiGroup": RBAC, "kind": "Role", "name": "app"},
                  subjects=[{"kind": "ServiceAccount", "name": "default", "namespace": "default"}])]


@axis
def ports(count: int, version: int) -> list[Json]:
    """Each port of the container is renamed and renumbered, and the Service follows."""
    return [workload(ports=[{"name": f"v{version}-{number}", "containerPort": 2 * number + version}
                            for number in range(count)]),
            service([{"name": f"p{number}", "port": number + 1, "targetPort": f"v{version}-{number}"}
                     for number in range(count)])]


@axis
def variables(count: int, version: int) -> list[Json]:
    return [workload(env=[{"name": f"APP{version}_SETTING_{number}", "value": f"v{number}"}
                          for number in range(count)])]


@axis
def volumes(count: int, version: int) -> list[Json]:
    """Each is renamed, moves to another path and gets a ConfigMap of another name."""
    names = [f"v{version}-{number}" for number in range(count)]
    return [workload(volumes=[{"name": name, "configMap": {"name": name}} for name in names],
                     volumeMounts=[{"name": name, "mountPath": f"/etc/{name}"} for name in names])]


@axis
def hosts(count: int, version: int) -> list[Json]:
    return [workload(), service([{"port": 80}]),
            ingress("app", [f"t{number}.v{version}.example.com" for number in range(count)])]


@axis
def ingresses_of_a_service(count: int, version: int) -> list[Json]:
    return [workload(), service([{"port": 80}]),
            *(ingress(f"tenant-{number}", [f"t{number}.v{version}.example.com"]) for number in range(count))]


@axis
def policies_times_pods(count: int, version: int) -> list[Json]:
    """Every policy selects every pod."""
    return [one for number in range(count // 2) for one in (
        workload(f"app-{number}", ports=[{"containerPort": 8080}]),
        named("networking.k8s.io/v1", "NetworkPolicy", f"app-{number}", "default", spec={
            "podSelector": {"matchLabels": {"tier": "web"}},
            "ingress": [{"ports": [{"port": 8079 + version}],
                         "from": [{"podSelector": {"matchLabels": {"app": f"app-{number}"}}}]}]}))]


@axis
def resources_of_a_large_definition(count: int, version: int) -> list[Json]:
    """The CRD has 300 fields, and tightens each."""
    fields = {f"field{number}": {"type": "integer", "maximum": 10 - version} for number in range(300)}
    schema = {"type": "object", "properties": {"spec": {"type": "object", "properties": fields}}}
    crd = named("apiextensions.k8s.io/v1", "CustomResourceDefinition", "books.example.com", "", spec={
        "group": "example.com", "scope": "Namespaced", "names": {"kind": "Book", "plural": "books"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}]})
    return [crd, *(named("example.com/v1", "Book", f"book-{number}", "default", spec={f"field{number % 300}": version})
                   for number in range(count))]


@axis
def findings(count: int, version: int) -> list[Json]:
    """One error for each object."""
    return [named("v1", "Secret", f"login-{number}", "default", type=f"example.com/v{version}")
            for number in range(count)]


def findings_with_a_snapshot(count: int) -> dict[str, str]:
    """The plan deletes each object from the snapshot."""
    files = findings(count)
    return {**files, "live": files["old"]}


AXES.append(findings_with_a_snapshot)
