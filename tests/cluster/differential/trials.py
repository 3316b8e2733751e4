"""Makes the trials, and asks the server about each."""
import json
import math
import random
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from .mutator import Mutator, places
from .server import Refused

DATA = Path(__file__).resolve().parents[3] / "testdata" / "differential"


@dataclass
class Method:
    helm: str
    flags: list = field(default_factory=list)
    replaces: bool = False  # Then it creates as client-side apply does, and only updates are tried.


METHODS = {"client": Method("3"), "server": Method("4"), "replace": Method("3", ["--force"], True),
           "strict-replace": Method("4", ["--force-replace"], True)}

# Seeds use this word as their name. Another of the same length makes a separate copy of an object.
PLACEHOLDER = "seedname"


def renamed(tree, name, placeholder=PLACEHOLDER):
    return json.loads(json.dumps(tree).replace(placeholder, name))


def load(path):
    """Through JSON, so that no two places share a value as YAML's aliases do."""
    return json.loads(json.dumps(list(yaml.safe_load_all(path.read_text()))))


@dataclass
class Trial:
    seed: dict
    mutant: dict
    touched: list
    update: bool
    refusal: dict = field(default_factory=dict)  # By method: the server's words, or None.
    live: dict = field(default_factory=dict)  # By method: the object that the update met.

    @property
    def methods(self):
        return [name for name, method in METHODS.items() if self.update or not method.replaces]

    def __str__(self):
        return f"{'update' if self.update else 'create'} {self.seed['kind']}: {', '.join(self.touched)}"


def make_trials(server, number, count):
    seeds = [seed for path in sorted((DATA / "seeds").glob("*.yaml")) for seed in load(path) if server.resource(seed)]
    chance = random.Random(number)
    mutator = Mutator(chance, seeds)
    schemas = {id(seed): server.schema(seed) for seed in seeds}
    weights = [math.sqrt(len(list(places(seed)))) for seed in seeds]
    trials = []
    for seed in chance.choices(seeds, weights, k=count):
        update = chance.random() < 0.6
        trials.append(Trial(seed, *mutator.mutate(seed, schemas[id(seed)], renames=not update), update))
    return trials


def by_seed(trials):
    groups = {}
    for trial in trials:
        groups.setdefault(id(trial.seed), []).append(trial)
    return list(groups.values())


def bind(server, claim):
    """Gives the claim a volume, as a working cluster would."""
    spec, name = claim["spec"], claim["metadata"]["name"]
    volume = {"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": f"{server.namespace}-{name}"},
              "spec": {"accessModes": spec["accessModes"], "capacity": spec["resources"]["requests"],
                       "storageClassName": spec.get("storageClassName", ""), "hostPath": {"path": "/data"},
                       "claimRef": {"namespace": server.namespace, "name": name, "uid": claim["metadata"]["uid"]}}}
    server.write("client", volume, dry_run=False)
    server.patch(server.path(claim), {"spec": {"volumeName": volume["metadata"]["name"]}})
    server.patch(server.path(claim) + "/status", {"status": {"phase": "Bound", "capacity": volume["spec"]["capacity"]}})
    return volume


def ask_about_updates(server, trials, method, name):
    old = renamed(trials[0].seed, name)
    written = [server.write(method, old, dry_run=False)]
    try:
        if old["kind"] == "PersistentVolumeClaim":
            written.append(bind(server, written[0]))
        live = server.call("GET", server.path(old))
        for trial in trials:
            trial.live[method] = renamed(live, PLACEHOLDER, name)
            trial.refusal[method] = server.refusal(method, renamed(trial.mutant, name), old, live)
    finally:
        for obj in written:
            server.delete(obj)


def node_ports(obj):
    return {str(value) for path, value in places(obj) if path[-1:] in [("nodePort",), ("healthCheckNodePort",)]}


def confirm_node_ports(server, trial, method, name):
    """A dry run does not allocate node ports, and so does not see whether they are in range."""
    old = renamed(trial.seed, name) if trial.update else None
    live = old and server.write(method, old, dry_run=False)
    try:
        live = server.write(method, renamed(trial.mutant, name), old, live, dry_run=False)
    except Refused as error:
        trial.refusal[method] = str(error)
    if live:
        server.patch(server.path(live), {"metadata": {"finalizers": None}})
        server.delete(live)


def ask_server(server, trials):
    for index, group in enumerate(by_seed(trials)):
        for method in METHODS:
            name = f"{method[:3]}{index:05}"
            tried = [trial for trial in group if method in trial.methods]
            for trial in tried:
                if not trial.update:
                    trial.refusal[method] = server.refusal(method, renamed(trial.mutant, name))
            if updates := [trial for trial in group if trial.update]:
                ask_about_updates(server, updates, method, name)
            for trial in tried:
                if not trial.refusal[method] and node_ports(trial.mutant) - node_ports(trial.seed):
                    confirm_node_ports(server, trial, method, name)


def prepare(server):
    """Writes what the seeds rely on. Gives those objects as declared, and as the server holds them."""
    account = {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}}
    try:
        server.write("client", account, dry_run=False)
    except Refused:  # A controller has made it.
        server.call("GET", server.path(account))
    declared = load(DATA / "context.yaml")
    return declared, [server.write("server", obj, dry_run=False) for obj in declared]
