"""Asks helm-risk about many trials in each run, and counts where it agrees with the server."""
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .objects import changed, controller
from .trials import METHODS, Trial, by_seed, renamed

BATCH = 150

# Copies of one Service share their node ports, which they did not on the server.
BATCH_ARTEFACTS = {"apply/address-taken"}


@dataclass
class Verdict:
    trial: Trial
    method: str
    snapshot: bool
    errors: list

    @property
    def refusal(self):
        return self.trial.refusal[self.method]

    @property
    def agrees(self):
        return bool(self.errors) == bool(self.refusal)

    def __str__(self):
        return (f"{'MISSED' if self.refusal else 'FALSE'} [{self.method}{', snapshot' if self.snapshot else ''}] "
                f"{self.trial}\n    {self.refusal or '; '.join(self.errors)}")


def name_of(obj):
    return obj["metadata"].get("name")


def users_of_claims(objects):
    """The server's claims are bound, which files show only by a pod that mounts them."""
    volumes = [{"name": f"v{index}", "persistentVolumeClaim": {"claimName": name_of(obj)}}
               for index, obj in enumerate(objects) if obj["kind"] == "PersistentVolumeClaim"]
    user = controller("Deployment", "claim-user", {"app": "claim-user"})
    return [changed(user, "spec.template.spec.volumes", volumes)] if volumes else []


def batches(trials):
    """A trial that changes the name runs alone, so that every finding can be told to its trial."""
    for group in by_seed(trials):
        named = [trial for trial in group if name_of(trial.mutant) == name_of(trial.seed)]
        yield from ([trial] for trial in group if name_of(trial.mutant) != name_of(trial.seed))
        yield from (named[start:start + BATCH] for start in range(0, len(named), BATCH))


class Judge:
    def __init__(self, binary, server, context):
        self.binary, self.server = binary, server
        self.declared, self.held = context
        self.held = self.held + [server.call("GET", f"/api/v1/namespaces/{server.namespace}")]

    def errors(self, files, method):
        """The `apply/` errors of one run, as (object name, message)."""
        with tempfile.TemporaryDirectory() as folder:
            for name, objects in files.items():
                Path(folder, name).write_text("\n---\n".join(map(json.dumps, objects)))
            done = subprocess.run(
                [self.binary, "diff", "old", "new", *(["--live", "live"] if "live" in files else []),
                 "--namespace", self.server.namespace, "--kube-version", self.server.version, "--format", "json",
                 "--helm-version", METHODS[method].helm, "--apply-method", "server" if method == "server" else "client",
                 *METHODS[method].flags], cwd=folder, capture_output=True, text=True)
        if done.returncode == 1 and "has no `metadata.name`" in done.stderr:
            return [("", done.stderr)]
        assert done.returncode in (0, 2), done.stderr
        return [(finding["object"]["name"], finding["message"])
                for finding in json.loads(done.stdout)["releases"][0]["findings"]
                if finding["severity"] == "error" and finding["rule"].startswith("apply/")
                and finding["rule"] not in BATCH_ARTEFACTS]

    def judge_batch(self, batch, method, snapshot):
        copies = {f"case{index:04}": trial for index, trial in enumerate(batch)}
        seeds = [renamed(t.seed, name) for name, t in copies.items() if t.update]
        beside = self.declared + ([] if snapshot else users_of_claims(seeds))
        files = {"old": beside + seeds, "new": beside + [renamed(t.mutant, name) for name, t in copies.items()]}
        if snapshot:
            files["live"] = self.held + [renamed(t.live[method], name) for name, t in copies.items()]
        errors = self.errors(files, method)
        return [Verdict(trial, method, snapshot, [text for on, text in errors if name in on or len(batch) == 1])
                for name, trial in copies.items()]

    def judge(self, trials):
        """Each trial under its methods from files alone, and each update again with a snapshot."""
        updates = [trial for trial in trials if trial.update]
        return [verdict for method in METHODS for snapshot in (False, True)
                for batch in batches(updates if snapshot or METHODS[method].replaces else trials)
                for verdict in self.judge_batch(batch, method, snapshot)]


@dataclass
class Score:
    accepted: int
    false: int
    refused: int
    caught: int

    @classmethod
    def of(cls, verdicts):
        return cls(accepted=sum(not v.refusal for v in verdicts),
                   false=sum(not v.refusal and not v.agrees for v in verdicts),
                   refused=sum(bool(v.refusal) for v in verdicts),
                   caught=sum(bool(v.refusal) and v.agrees for v in verdicts))

    def __str__(self):
        return (f"{self.false} false of {self.accepted} accepted; "
                f"caught {self.caught} of {self.refused} refused ({self.caught / max(self.refused, 1):.2%})")
