"""Small objects, and edits to them."""
import json

POD = {"containers": [{"name": "main", "image": "example.com/main:1.0.0"}]}
CLAIM = {"metadata": {"name": "data"},
         "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}}
DROPPED = object()


def manifest(api_version, kind, name="web", **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **fields}


def controller(kind, name, labels, **spec):
    return manifest("apps/v1", kind, name, spec={
        "selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": POD}, **spec})


def changed(obj, path, value):
    obj = place = json.loads(json.dumps(obj))
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        place = place[step]
    if value is DROPPED:
        del place[last]
    else:
        place[last] = value
    return obj


def change(obj, path, value):
    return obj, changed(obj, path, value)
