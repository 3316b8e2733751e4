"""A large cluster as `kubectl get -o json` shows it, and small releases that are installed in it."""
from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Iterator
from typing import Any

from generate import RBAC, Json, named

APPS_OF_A_TEAM = 8
TEAMS_OF_A_NODE = 2
REPLICAS = 3


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def fields_of(value: Any) -> Json:
    if isinstance(value, dict):
        return {f"f:{key}": fields_of(part) for key, part in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict) and "name" in value[0]:
        return {f'k:{{"name":"{item["name"]}"}}': {".": {}, **fields_of(item)} for item in value}
    return {}


def stored(declared: Json, manager: str = "helm", owner: Json | None = None, **more: Any) -> Json:
    """With what the API server adds."""
    metadata = declared["metadata"]
    uid = digest(f"{declared['kind']}{metadata.get('namespace')}{metadata['name']}")
    body = {key: value for key, value in declared.items() if key not in ("apiVersion", "kind")}
    added: Json = {
        "uid": "-".join([uid[:8], uid[8:12], uid[12:16], uid[16:20], uid[20:32]]),
        "resourceVersion": str(int(uid[:6], 16)), "creationTimestamp": "2025-03-01T10:00:00Z",
        "managedFields": [{"manager": manager, "operation": "Update", "apiVersion": declared["apiVersion"],
                           "time": "2025-03-01T10:00:00Z", "fieldsType": "FieldsV1", "fieldsV1": fields_of(body)}]}
    if owner:
        added["ownerReferences"] = [{"apiVersion": owner["apiVersion"], "kind": owner["kind"], "controller": True,
                                     "name": owner["metadata"]["name"], "uid": owner["metadata"]["uid"]}]
    return {**declared, "metadata": {**metadata, **added}, **more}


def release(team: str, app: str, tag: str = "1.0") -> list[Json]:
    """The Deployment comes first."""
    labels = {"app.kubernetes.io/name": app, "app.kubernetes.io/instance": team}
    container = {
        "name": "main", "image": f"registry.example.com/apps/{app}:{tag}", "args": ["--port=8080", "--v=2"],
        "ports": [{"name": "http", "containerPort": 8080}], "envFrom": [{"configMapRef": {"name": app}}],
        "env": [{"name": "TOKEN", "valueFrom": {"secretKeyRef": {"name": app, "key": "token"}}},
                {"name": "PEER_URL", "value": f"http://app-0.{team}.svc:80"},
                *({"name": f"SETTING_{number}", "value": f"{app}-{number}"} for number in range(8))],
        "readinessProbe": {"httpGet": {"path": "/ready", "port": "http"}},
        "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}, "limits": {"memory": "256Mi"}}}
    path = {"path": "/", "pathType": "Prefix", "backend": {"service": {"name": app, "port": {"number": 80}}}}
    return [
        named("apps/v1", "Deployment", app, team, spec={
            "replicas": REPLICAS, "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels},
                         "spec": {"serviceAccountName": app, "containers": [container]}}}),
        named("v1", "Service", app, team, spec={"selector": labels, "ports": [{"port": 80, "targetPort": "http"}]}),
        named("v1", "ServiceAccount", app, team),
        named("v1", "ConfigMap", app, team, data={f"KEY_{number}": f"value {number}" for number in range(10)}),
        named("v1", "Secret", app, team, data={"token": base64.b64encode(digest(team + app).encode()).decode()}),
        named("networking.k8s.io/v1", "Ingress", app, team,
              spec={"rules": [{"host": f"{app}-{team}.example.com", "http": {"paths": [path]}}]}),
        named(f"{RBAC}/v1", "Role", app, team, rules=[{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}]),
        named(f"{RBAC}/v1", "RoleBinding", app, team, roleRef={"apiGroup": RBAC, "kind": "Role", "name": app},
              subjects=[{"kind": "ServiceAccount", "name": app, "namespace": team}])]


def installed(team: str, app: str, node: str) -> Iterator[Json]:
    deployment, *others = map(stored, release(team, app))
    yield from (deployment, *others)
    spec = deployment["spec"]
    former, current = (
        stored(named("apps/v1", "ReplicaSet", f"{app}-{suffix}", team, spec={**spec, "replicas": replicas}),
               "kube-controller-manager", deployment) for suffix, replicas in (("5d8f7c", 0), ("7b9c4d", REPLICAS)))
    yield from (former, current)
    for number in range(REPLICAS):
        pod = named("v1", "Pod", f"{app}-7b9c4d-x{number}", team, spec={**spec["template"]["spec"], "nodeName": node})
        pod["metadata"]["labels"] = spec["template"]["metadata"]["labels"]
        conditions = [{"type": name, "status": "True", "lastTransitionTime": "2025-03-01T10:00:09Z"}
                      for name in ("Initialized", "Ready", "ContainersReady", "PodScheduled")]
        yield stored(pod, "kube-controller-manager", current, status={
            "phase": "Running", "podIP": f"10.1.0.{number}", "conditions": conditions,
            "containerStatuses": [{"name": "main", "ready": True, "restartCount": 0,
                                   "containerID": f"containerd://{digest(team + app + str(number))}"}]})


def cluster_wide(version: str, kind: str, name: str, **fields: Any) -> Json:
    return stored({"apiVersion": version, "kind": kind, "metadata": {"name": name}, **fields})


def objects_of_team(number: int) -> Iterator[Json]:
    team, node = f"team-{number}", f"node-{number // TEAMS_OF_A_NODE}"
    yield cluster_wide("v1", "Namespace", team)
    if number % TEAMS_OF_A_NODE == 0:
        room = {"cpu": "16", "memory": "64Gi", "pods": "110"}
        yield cluster_wide("v1", "Node", node, status={"allocatable": room, "capacity": room})
        yield cluster_wide(f"{RBAC}/v1", "ClusterRole", team,
                           rules=[{"apiGroups": [""], "resources": ["nodes"], "verbs": ["get", "list"]}])
        yield cluster_wide(f"{RBAC}/v1", "ClusterRoleBinding", team,
                           roleRef={"apiGroup": RBAC, "kind": "ClusterRole", "name": team},
                           subjects=[{"kind": "ServiceAccount", "name": "app-0", "namespace": team}])
    for app in range(APPS_OF_A_TEAM):
        yield from installed(team, f"app-{app}", node)


def snapshot(size: int) -> tuple[str, int]:
    """The JSON of at least so many bytes, with one object a line, and how many objects it has."""
    lines: list[str] = []
    team = 0
    while size > 0:
        more = [json.dumps(one, separators=(",", ":")) for one in objects_of_team(team)]
        lines += more
        size -= sum(map(len, more))
        team += 1
    return '{"apiVersion": "v1", "kind": "List", "items": [\n' + ",\n".join(lines) + "\n]}\n", len(lines)
