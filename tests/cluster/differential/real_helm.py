"""Repeats trials with Helm itself, to show that the shortcut in server.py stands for it."""
import json
import random
import subprocess
import tempfile
from pathlib import Path

from .trials import METHODS, renamed


def can_be_applied(server, trial):
    """For real: without reaching beyond the namespace, starting many pods, or needing a bound claim."""
    return (server.resource(trial.seed)["namespaced"] and trial.seed["kind"] != "PersistentVolumeClaim"
            and not any(word in path for path in trial.touched for word in ("replicas", "parallelism", "finalizers")))


def helm_refusal(trial, method, namespace, chart, name):
    def helm(*arguments):
        return subprocess.run([f"helm{METHODS[method].helm}", *arguments, "--namespace", namespace],
                              capture_output=True, text=True)

    def deploy(verb, obj, *flags):
        (chart / "object.json").write_text(json.dumps(renamed(obj, name)))
        return helm(verb, name, chart, *flags, *(["--server-side=false"] if method == "strict-replace" else []))

    if trial.update:
        installed = deploy("install", trial.seed)
        assert installed.returncode == 0, installed.stderr
    done = deploy("upgrade" if trial.update else "install", trial.mutant, *METHODS[method].flags)
    helm("uninstall", name)
    return done.stderr.strip() if done.returncode else None


def cross_check(server, trials, count):
    """Gives a line for each trial of a sample on which Helm and the shortcut differ."""
    sample = random.Random(0).sample([trial for trial in trials if can_be_applied(server, trial)], count)
    differences = []
    with tempfile.TemporaryDirectory() as folder:
        chart = Path(folder)
        (chart / "templates").mkdir()
        (chart / "Chart.yaml").write_text("apiVersion: v2\nname: trial\nversion: 1.0.0\n")
        (chart / "templates" / "object.yaml").write_text('{{ .Files.Get "object.json" }}\n')
        for index, trial in enumerate(sample):
            for method in trial.methods:
                refusal = helm_refusal(trial, method, server.namespace, chart, f"h{method[:2]}{index:05}")
                if bool(refusal) != bool(trial.refusal[method]):
                    differences.append(f"[{method}] {trial}\n    Helm: {refusal}\n"
                                       f"    shortcut: {trial.refusal[method]}")
    return differences
