"""helm-risk's verdicts on custom resources and CRDs equal the API server's, under both apply methods."""
import contextlib
import copy
import json

import pytest

from custom_verdict_tables import CREATED, DEFINITIONS, REDEFINITIONS, SCHEMAS, SPARE, UPDATED, VERSION, record, root
from differential.server import Refused, Server
from differential.three_way import json_merge_patch

both_methods = pytest.mark.parametrize("method", ["client", "server"])


def manifest(objects):
    return "\n---\n".join(map(json.dumps, objects))


def definition(group, edits):
    crd = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {},
           "spec": {"group": group, "scope": "Namespaced", "names": {"kind": "Thing", "plural": "things"},
                    "versions": [VERSION]}}
    for path, value in edits.items():
        *parents, key = path.split(".")
        place = crd
        for parent in parents:
            place = place[parent]
        place[key] = copy.deepcopy(value)
        if value is ...:
            del place[key]
    crd["metadata"]["name"] = f"things.{crd['spec']['group']}"
    return crd


def with_fields(group, schemas):
    """One CRD for a whole table: row N has the field `spec.fN.value`."""
    return definition(group, root(record(spec=record(**{f"f{n}": record(value=s) for n, s in enumerate(schemas)}))))


def thing(group, row, column, value, revision="new"):
    return {"apiVersion": f"{group}/v1", "kind": "Thing",
            "metadata": {"name": f"row{row}-{column}", "labels": {"revision": revision}},
            "spec": {f"f{row}": {} if value is ... else {"value": value}}}


class Judges:
    """Asks the server and helm-risk about many objects at once."""

    def __init__(self, risk, kubectl, kube_version, method, folder, wait_for):
        self.risk, self.kubectl, self.method, self.folder, self.wait_for = risk, kubectl, method, folder, wait_for
        self.flags = ["--kube-version", kube_version, "--apply-method", method, "--namespace", kubectl.namespace]
        self.group = f"{kubectl.namespace}.example.com"
        self.installed = set()

    def send(self, objects, verb, *flags):
        """The names that the server accepts."""
        command = ["apply", "--server-side", "--field-manager=helm"] if self.method == "server" else [verb]
        done = self.kubectl(*command, "--validate=false", "--filename=-", "--output=name", *flags,
                            stdin=manifest(objects), check=False)
        return {line.split("/")[1] for line in done.stdout.split()}

    def patch(self, old, objects):
        """The same for Helm's merge patch, which keeps the defaults that the stored object has."""
        server, before = Server(self.kubectl.namespace), {o["metadata"]["name"]: o for o in old}
        accepted = set()
        for new in objects:
            name = new["metadata"]["name"]
            with contextlib.suppress(Refused):
                server.call("PATCH", server.path(new) + "?dryRun=All", json_merge_patch(before[name], new),
                            "application/merge-patch+json")
                accepted.add(name)
        return accepted

    def install(self, objects, verb="create"):
        assert len(self.send(objects, verb)) == len(objects)
        crds = {f"crd/{o['metadata']['name']}" for o in objects if o["kind"] == "CustomResourceDefinition"}
        self.installed |= crds
        if crds:
            wait = ["wait", "--for=condition=Established", *crds]
            self.wait_for(lambda: self.kubectl(*wait, check=False).returncode == 0)

    def await_schema(self, probe):
        """The server takes a moment to put a schema in force."""
        self.wait_for(lambda: self.send([probe], "create", "--dry-run=server"))

    def disagreements(self, old, new, rows, verb):
        """`rows` pairs each object that is judged with a description."""
        objects = [o for o, _ in rows]
        accepted = self.patch(old, objects) if verb == "patch" else self.send(objects, verb, "--dry-run=server")
        assert 0 < len(accepted) < len(rows)
        (self.folder / "old.yaml").write_text(manifest(old))
        (self.folder / "new.yaml").write_text(manifest(new + objects))
        findings = self.risk.release("diff", "old.yaml", "new.yaml", *self.flags, cwd=self.folder)["findings"]
        refused = {f["object"]["name"]: f["message"] for f in findings
                   if f["rule"].startswith("apply/") and f["severity"] == "error"}
        names = [(o["metadata"]["name"], row) for o, row in rows]
        return "\n".join(f"{row}: {refused.get(name, 'only the server refuses it')}" for name, row in names
                         if (name in accepted) == (name in refused))


@pytest.fixture
def judges(risk, kubectl, kube_version, method, tmp_path, wait_for):
    made = Judges(risk, kubectl, kube_version, method, tmp_path, wait_for)
    yield made
    if made.installed:
        kubectl("delete", *made.installed, "--wait=false")


@both_methods
def test_new_resources(judges):
    crd = with_fields(judges.group, [schema for schema, _ in CREATED])
    judges.install([crd])
    judges.await_schema(thing(judges.group, 0, 0, ...))
    rows = [(thing(judges.group, row, column, value), (schema, value))
            for row, (schema, values) in enumerate(CREATED) for column, value in enumerate(values)]
    wrong = judges.disagreements([crd], [crd], rows, "create")
    assert not wrong, wrong


@pytest.mark.parametrize("method", ["client", "server", "replace"])
def test_updated_resources(judges):
    group = judges.group
    old_crd = with_fields(group, [row[0] for row in UPDATED] + [{"type": "string"}])
    new_crd = with_fields(group, [row[1] or row[0] for row in UPDATED] + [{"type": "boolean"}])
    cells = [(row, column, entry, value)
             for row, entry in enumerate(UPDATED) for column, value in enumerate(entry[3])]
    old = [thing(group, row, column, entry[2], "old") for row, column, entry, _ in cells]
    judges.install([old_crd])
    judges.await_schema(thing(group, len(UPDATED), 0, "old"))
    judges.install(old)
    judges.install([new_crd], "replace")
    judges.await_schema(thing(group, len(UPDATED), 0, True))
    rows = [(thing(group, row, column, value), (*entry[:3], value)) for row, column, entry, value in cells]
    wrong = judges.disagreements([old_crd, *old], [new_crd], rows, "patch" if judges.method == "client" else "replace")
    assert not wrong, wrong


@both_methods
def test_new_definitions(judges):
    edits = DEFINITIONS + [root(record(spec=schema)) for schema in SCHEMAS]
    rows = [(definition(f"row{n}.{judges.group}", edit), edit) for n, edit in enumerate(edits)]
    wrong = judges.disagreements([], [], rows, "create")
    assert not wrong, wrong


@both_methods
def test_updated_definitions(judges):
    groups = [f"row{n}.{judges.group}" for n in range(len(REDEFINITIONS))]
    versions = {"spec.versions": [VERSION, SPARE]}
    old = [definition(group, versions) for group in groups]
    judges.install(old)
    rows = [(definition(group, {**versions, **edit}), edit) for group, edit in zip(groups, REDEFINITIONS)]
    wrong = judges.disagreements(old, [], rows, "replace")
    assert not wrong, wrong
