"""Measures how often helm-risk agrees with a real API server on mutated custom resources.

    tests/support/with-cluster python3 tests/cluster/measure_custom_resources.py --seed 1 --count 500 FOLDER...

Each folder holds one operator's CRDs and example resources, in YAML files at any depth. The stored objects are
created before their CRDs get their CEL rules, so some break those rules, as after an upgrade of the operator.
Prints each disagreement, then the totals.
"""
import argparse
import json
import re
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import yaml
from differential.mutator import Mutator, places
from differential.schema import Schema
from differential.server import Refused, Server
from differential.three_way import json_merge_patch

RULES = "x-kubernetes-validations"
METHODS = ("client", "server", "replace")
DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"


class Loader(yaml.CSafeLoader):
    """Leaves dates, and a bare `=`, as text."""


for tag in ("timestamp", "value"):
    Loader.add_constructor(f"tag:yaml.org,2002:{tag}", Loader.construct_scalar)


class CustomSchema(Schema):
    def __init__(self, facts):
        super().__init__({}, facts if isinstance(facts, dict) else {})

    @property
    def type(self):
        return "int-or-string" if self.facts.get("x-kubernetes-int-or-string") else super().type

    def __getitem__(self, step):
        if isinstance(step, int):
            return CustomSchema(self.facts.get("items"))
        return CustomSchema(self.facts.get("properties", {}).get(step) or self.facts.get("additionalProperties"))


class RuleMutator(Mutator):
    """Also tries the words and numbers that the rules compare with."""

    def __init__(self, random, seeds, crds):
        super().__init__(random, seeds)
        self.words = defaultdict(list)
        for path, rule in places(crds):
            if path[-1:] == ("rule",) and isinstance(rule, str):
                words = re.findall(r"""['"]([^'"]{0,40})['"]""", rule)
                for name in [*re.findall(r"\.(\w+)", rule), path[-4]]:
                    self.words[name] += words

    def scalar(self, schema, key, odd):
        if schema.type == "string" and "enum" not in schema.facts and self.random.random() < 0.3:
            return self.random.choice(self.words[key] or ["1s", "500ms", "2h", "0s"])
        return super().scalar(schema, key, odd and self.random.random() < 0.6)


@dataclass
class Trial:
    name: str
    new: dict
    old: dict | None
    without_rules: dict = field(default_factory=dict)  # The server's refusal under each method, or None.
    with_rules: dict = field(default_factory=dict)

    @property
    def methods(self):
        """Replace creates as client-side apply does."""
        return [method for method in METHODS if self.old or method != "replace"]

    def named(self, obj, method):
        return {**obj, "metadata": {"name": f"{self.name}-{method}"}}


def without(tree, keyword):
    """A map under that key is a property of the same name, and stays."""
    if isinstance(tree, dict):
        return {key: without(value, keyword) for key, value in tree.items()
                if key != keyword or isinstance(value, dict)}
    return [without(item, keyword) for item in tree] if isinstance(tree, list) else tree


def read_folder(folder):
    documents = []
    for path in sorted(folder.rglob("*.y*ml")):
        try:
            documents += [json.loads(json.dumps(one)) for one in yaml.load_all(path.read_text(), Loader)]
        except yaml.YAMLError:
            print(f"skipped, as it is not YAML: {path}")
    objects = [one for one in documents if isinstance(one, dict) and "apiVersion" in one and "kind" in one]
    crds = [without(one, "description") for one in objects if one["kind"] == "CustomResourceDefinition"]
    used = Counter((one["apiVersion"], one["kind"]) for one in objects)
    for spec in (crd["spec"] for crd in crds):
        # No converter runs, so each CRD keeps only the version that has the most examples.
        spec.pop("conversion", None)
        version = max(spec["versions"], key=lambda one: used[f"{spec['group']}/{one['name']}", spec["names"]["kind"]])
        spec["versions"] = [{**version, "storage": True, "served": True}]
    return crds, objects


def install(server, crds):
    for crd in crds:
        server.call("PATCH", f"{DEFINITIONS}/{crd['metadata']['name']}?fieldManager=setup", crd,
                    "application/apply-patch+yaml")
    subprocess.run(["kubectl", "wait", "--for=condition=Established", "crd", "--all", "--timeout=120s"],
                   check=True, capture_output=True)
    time.sleep(10)  # Nothing tells when a changed schema is in force.


def refusal(server, method, new, old=None, dry_run=True):
    try:
        if method == "client" and old:
            server.call("PATCH", f"{server.path(new)}?fieldManager=helm&dryRun=All",
                        json_merge_patch(old, server.marked(new)), "application/merge-patch+json")
        elif method == "replace" and old:
            server.write(method, new, old, server.call("GET", server.path(old)))
        else:
            server.write(method, new, dry_run=dry_run)
    except Refused as error:
        return str(error)
    return None


def make_trials(server, random, operator, crds, objects, count):
    """Runs while the CRDs have no rules. Most mutants that the schema alone refuses are thrown back."""
    schemas = {(f"{crd['spec']['group']}/{version['name']}", crd["spec"]["names"]["kind"]):
               version["schema"]["openAPIV3Schema"] for crd in crds for version in crd["spec"]["versions"]}
    seeds = defaultdict(list)
    for one in objects:
        kind = (one["apiVersion"], one["kind"])
        seed = {**{key: value for key, value in one.items() if key != "status"}, "metadata": {"name": "seed"}}
        if kind in schemas and seed not in seeds[kind]:
            seeds[kind].append(seed)
    seeds = {kind: valid for kind, all_seeds in sorted(seeds.items())
             if (valid := [seed for seed in random.sample(all_seeds, min(len(all_seeds), 100))
                           if seed.get("spec") and not refusal(server, "server", seed)])}
    mutator = RuleMutator(random, [seed for some in seeds.values() for seed in some], crds)
    weights = [1 + json.dumps(schemas[kind]).count('"rule"') ** 0.5 for kind in seeds]

    def mutant(seed, schema):
        while True:
            changed, _ = mutator.mutate(seed, CustomSchema(schema), renames=False)
            if changed["metadata"] == seed["metadata"]:
                return changed

    trials = []
    while len(trials) < count:
        kind, = random.choices(list(seeds), weights)
        seed = random.choice(seeds[kind])
        start = mutant(seed, schemas[kind]) if random.random() < 0.4 else seed
        new = mutant(start, schemas[kind])
        if (start != seed and refusal(server, "server", start)) or (
                random.random() < 0.7 and refusal(server, "client", new)):
            continue
        trial = Trial(f"{operator}-{len(trials)}", new, start if random.random() < 0.6 else None)
        if not trial.old or not any(refusal(server, method, trial.named(start, method), dry_run=False)
                                    for method in METHODS):
            trials.append(trial)
    return trials


def ask_server(server, trials, answers):
    for trial in trials:
        for method in trial.methods:
            old = trial.old and trial.named(trial.old, method)
            getattr(trial, answers)[method] = refusal(server, method, trial.named(trial.new, method), old)


def ask_helm_risk(binary, server, crds, trials, method, with_objects):
    """The errors by name, and what was left unchecked. The CRDs are in the snapshot."""
    updates = [trial.named(trial.old, method) for trial in trials if trial.old]
    stored = [server.call("GET", server.path(old)) for old in updates] if with_objects else []
    files = {"old": updates, "new": [trial.named(trial.new, method) for trial in trials], "live": crds + stored}
    with tempfile.TemporaryDirectory() as folder:
        for name, objects in files.items():
            Path(folder, name).write_text("\n---\n".join(map(json.dumps, objects)))
        done = subprocess.run([binary, "diff", "old", "new", "--live", "live", "--kube-version", server.version,
                               "--apply-method", method, "--format", "json"], cwd=folder, capture_output=True)
    if done.returncode == 1:
        raise SystemExit(done.stderr.decode())
    release = json.loads(done.stdout)["releases"][0]
    return ({finding["object"]["name"]: finding["message"] for finding in release["findings"]
             if finding["rule"].startswith("apply/") and finding["severity"] == "error"},
            [line for line in release["unchecked"] if "CEL" in line])


def score(trials, method, errors, label):
    tally = Counter()
    for trial in trials:
        theirs, ours = trial.with_rules[method], errors.get(f"{trial.name}-{method}")
        kinds = ["refused" if theirs else "accepted"] + ["by CEL"] * bool(theirs and not trial.without_rules[method])
        tally.update(kinds + [f"{kind}, flagged" for kind in kinds if ours])
        if bool(theirs) != bool(ours):
            print(f"{label}: {'MISSED' if theirs else 'FALSE'} {theirs or ours}\n"
                  f"  old: {json.dumps(trial.old)}\n  new: {json.dumps(trial.new)}")
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", type=Path, default=Path("build/helm-risk"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=500, help="how many mutated objects for each folder")
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()

    server, random = Server("default"), Random(options.seed)
    operators = {folder.name: read_folder(folder) for folder in options.folders}
    all_crds = [crd for crds, _ in operators.values() for crd in crds]
    install(server, without(all_crds, RULES))
    trials = {name: make_trials(server, random, name, *read, options.count) for name, read in operators.items()}
    everything = [trial for some in trials.values() for trial in some]
    ask_server(server, everything, "without_rules")
    install(server, all_crds)
    ask_server(server, everything, "with_rules")

    totals = defaultdict(Counter)
    for name, (crds, _) in operators.items():
        for method in METHODS:
            tried = [trial for trial in trials[name] if method in trial.methods]
            for with_objects in (False, True):
                label = f"{method}, {'with' if with_objects else 'without'} the stored objects"
                errors, unchecked = ask_helm_risk(options.binary.resolve(), server, crds, tried, method, with_objects)
                totals[label] += score(tried, method, errors, label)
                print(*(f"{name}, {label}: unchecked: {line}\n" for line in unchecked), sep="", end="")
    print(f"\nKubernetes {server.version}, seed {options.seed}, {len(everything)} mutated objects, "
          f"{sum(trial.old is not None for trial in everything)} of them updates")
    for label, tally in totals.items():
        print(f"{label}: {tally['accepted, flagged']} of {tally['accepted']} falsely rejected, "
              f"{tally['refused, flagged']} of {tally['refused']} rejections caught, "
              f"{tally['by CEL, flagged']} of {tally['by CEL']} that only CEL makes")


if __name__ == "__main__":
    main()
