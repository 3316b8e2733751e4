"""Measures how often helm-risk agrees with a real API server on the policies of kubescape/cel-admission-library.

    tests/support/with-cluster python3 tests/cluster/measure_policies.py CHECKOUT

Each object of the library's tests is created under its own policy, and under others that are drawn at random.
Prints each disagreement, then the totals.
"""
import argparse
import copy
import json
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from differential.server import Server
from differential.trials import load
from measure_custom_resources import install


def edited(obj, edits):
    """An edit reads `spec.containers.[0].image=app`."""
    root = copy.deepcopy(obj)
    for path, text in (edit.split("=") for edit in edits):
        steps = [int(step[1:-1]) if step.startswith("[") else step for step in path.split(".")]
        try:
            value = json.loads(text)
        except ValueError:
            value = text
        tree = root
        for step, following in zip(steps, [*steps[1:], None]):
            if isinstance(tree, list):
                tree += [None] * (step + 1 - len(tree))
            if following is None:
                tree[step] = value
            elif (tree[step] if isinstance(tree, list) else tree.get(step)) is None:
                tree[step] = [] if isinstance(following, int) else {}
            tree = tree[step]
    return root


def binding_of(name):
    return {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingAdmissionPolicyBinding",
            "metadata": {"name": name},
            "spec": {"policyName": name, "validationActions": ["Deny"],
                     "paramRef": {"name": "settings", "parameterNotFoundAction": "Deny"},
                     "matchResources": {"objectSelector": {"matchLabels": {"policy": name[:63].strip("-")}}}}}


def make_trials(checkout, policies, random, others):
    for folder, name in policies.items():
        for test in json.loads((folder / "tests.json").read_text()):
            obj = edited(load(checkout / "test-resources" / test["template"])[0], test.get("field_change_list", []))
            for policy in [name, *random.sample(list(policies.values()), others)]:
                labels = {**obj["metadata"].get("labels", {}), "policy": policy[:63].strip("-")}
                metadata = {key: value for key, value in obj["metadata"].items() if key != "namespace"}
                yield {**obj, "metadata": {**metadata, "labels": labels}}


def ask_helm_risk(binary, objects):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "old").write_text("")
        Path(folder, "new").write_text("\n---\n".join(map(json.dumps, objects)))
        Path(folder, "live").write_bytes(subprocess.run([binary, "snapshot"], capture_output=True, check=True).stdout)
        done = subprocess.run([binary, "diff", "old", "new", "--live", "live", "--helm-version", "3",
                               "--format", "json"], cwd=folder, capture_output=True)
    if done.returncode == 1:
        raise SystemExit(done.stderr.decode())
    release = json.loads(done.stdout)["releases"][0]
    return ({finding["object"]["name"]: finding["message"] for finding in release["findings"]
             if finding["rule"] == "apply/denied-by-policy" and finding["severity"] == "error"},
            [line for line in release["unchecked"] if "admission polic" in line])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", type=Path, default=Path("build/helm-risk"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--others", type=int, default=2, help="how many other policies each object meets")
    parser.add_argument("checkout", type=Path)
    options = parser.parse_args()

    server, checkout = Server("default"), options.checkout
    install(server, load(checkout / "configuration/policy-configuration-definition.yaml"))
    settings, = load(checkout / "test-resources/default-control-configuration.yaml")
    policies = {path.parent: load(path)[0] for path in sorted(checkout.glob("controls/*/policy.yaml"))}
    names = {folder: policy["metadata"]["name"] for folder, policy in policies.items()}
    account = {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}}
    objects = [{**obj, "metadata": {**obj["metadata"], "name": f"trial-{number}"}}
               for number, obj in enumerate(make_trials(checkout, names, Random(options.seed), options.others))]
    for obj in [account, {**settings, "metadata": {"name": "settings"}}]:
        server.write("client", obj, dry_run=False)
    valid = [obj for obj in objects if server.resource(obj) and not server.refusal("client", obj)]
    for obj in [*policies.values(), *map(binding_of, names.values())]:
        server.write("client", obj, dry_run=False)
    time.sleep(45)  # The server looks for new kinds of parameters every 30 seconds.

    denials, unchecked = ask_helm_risk(options.binary.resolve(), valid)
    tally = Counter()
    for obj in valid:
        theirs, ours = server.refusal("client", obj), denials.get(obj["metadata"]["name"])
        tally[bool(theirs), bool(ours)] += 1
        if bool(theirs) != bool(ours):
            print(f"{'MISSED' if theirs else 'FALSE'} {theirs or ours}\n  {json.dumps(obj)}")
    print(*(f"unchecked: {line}\n" for line in unchecked), sep="")
    print(f"Kubernetes {server.version}, seed {options.seed}, {len(policies)} policies, {len(valid)} objects: "
          f"{tally[False, True]} of {tally[False, True] + tally[False, False]} falsely denied, "
          f"{tally[True, True]} of {tally[True, True] + tally[True, False]} denials caught")


if __name__ == "__main__":
    main()
