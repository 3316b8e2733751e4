"""Runs the printed plan of a real breaking upgrade unedited, and then a real rollback.

    tests/support/with-cluster --controllers tests/support/with-nodes python3 tests/cluster/measure_plans.py FOLDER

FOLDER has the charts old/ and new/, and their values old.yaml and new.yaml. HELM_BIN chooses the Helm.
If the plan leaves errors to a person, they are accepted, and the result lists them.
It prints one line of JSON, and leaves the plans and all output in FOLDER/run-HELM.
"""
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
RISK = Path(os.environ.get("HELM_RISK_BINARY", ROOT / "build" / "helm-risk")).resolve()
HELM = os.environ.get("HELM_BIN", "helm")


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / f"run-{Path(HELM).name}"
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()

    def succeeds(self, *command: str) -> bool:
        with open(self.folder / "log", "a") as log:
            print("$", *command, file=log, flush=True)
            return subprocess.run(command, input="y\n" * 99, text=True, stdout=log, stderr=log, cwd=self.folder,
                                  env={**os.environ, "PATH": f"{RISK.parent}:{os.environ['PATH']}"}).returncode == 0

    def plan(self, verb: str, *arguments: str) -> Any:
        self.succeeds(str(RISK), verb, "app", *arguments, f"--report=script={verb}.sh", f"--report=json={verb}.json")
        return json.loads((self.folder / f"{verb}.json").read_text())["releases"][0]


def listed(kinds: str) -> list[Any]:
    output = subprocess.check_output(["kubectl", "get", kinds, "--output=json"])
    return [one for one in json.loads(output)["items"] if "deletionTimestamp" not in one["metadata"]]


def claims() -> set[str]:
    return {claim["metadata"]["uid"] for claim in listed("pvc")}


def old_pods() -> list[str]:
    """Judged from the controllers' own records, so that `verify` is not its own witness."""
    workloads = listed("deployments,replicasets,statefulsets,daemonsets")
    orphans = [one for one in listed("pods") if one["status"]["phase"] == "Running"
               and not one["metadata"].get("ownerReferences")]
    orphans += [one for one in workloads if one["kind"] == "ReplicaSet" and one["spec"]["replicas"]
                and not one["metadata"].get("ownerReferences")]
    updated = {"Deployment": ("updatedReplicas", "replicas"), "StatefulSet": ("updatedReplicas", "replicas"),
               "DaemonSet": ("updatedNumberScheduled", "currentNumberScheduled")}
    behind = [one for one in workloads if len({one["status"].get(key, 0) for key in updated.get(one["kind"], ())}) > 1]
    return [f"{one['kind']}/{one['metadata']['name']}" for one in orphans + behind]


def measure(folder: Path) -> dict[str, Any]:
    run = Run(folder)
    if not run.succeeds(HELM, "install", "app", "../old", "--values=../old.yaml", "--wait", "--timeout=3m"):
        return {"installed": False}
    before = claims()
    report = run.plan("upgrade", "../new", "--values=../new.yaml", "--no-causes")
    decisions = [step["text"] for step in report["plan"]["steps"] if step["text"].startswith("Decide")
                 and step["phase"] == "prepare"]
    if decisions:
        accepted = [f"--accept={fingerprint}" for fingerprint in report["plan"]["remaining"]]
        report = run.plan("upgrade", "../new", "--values=../new.yaml", "--no-causes", *accepted)
    result = {"accepted": decisions, "plan worked": run.succeeds("bash", "upgrade.sh"),
              "claims kept": before <= claims(), "old pods": old_pods()}
    if not result["plan worked"]:
        return result
    upgraded = claims()
    result["verdict"] = report["rollback"]["verdict"]
    result["rolled back"] = run.succeeds(HELM, "rollback", "app", "1")
    result["rollback kept claims"] = upgraded <= claims()
    if not result["rolled back"]:
        # The failed revision changes what Helm sends, so a second try may need no plan.
        has_plan = run.plan("rollback", "1")["plan"] is not None
        way_back = ["bash", "rollback.sh"] if has_plan else [HELM, "rollback", "app", "1", "--wait"]
        result["way back worked"] = run.succeeds(*way_back) and before <= claims() and not old_pods()
    return result


if __name__ == "__main__":
    pair = Path(sys.argv[1]).resolve()
    print(json.dumps({"pair": pair.name, "helm": Path(HELM).name, **measure(pair)}))
