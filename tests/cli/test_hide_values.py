"""--hide-values: no string of an object reaches a report, but for the names that make up paths."""
import json
import random
import string
from pathlib import Path

import pytest
import yaml
from git_repo import Repo, settings
from support.forge_mock import NO_CI, TOKEN, GitHub
from support.reports import change, field, finding, release, report

ROOT = Path(__file__).resolve().parents[2]
FORMATS = ["terminal", "diff", "json", "markdown", "html", "sarif", "junit", "github", "gitlab"]
IDENTITY = {"apiVersion", "kind", "name", "generateName", "namespace"}
CASES = sorted(path.parent for path in (ROOT / "testdata" / "rules").glob("*/*/fires.yaml"))


class Planter:
    """Canaries are plain lower-case words, which no pattern would take for a credential."""

    def __init__(self, seed, share):
        self.random, self.share, self.planted = random.Random(seed), share, {}

    def plant(self, value, key=""):
        if isinstance(value, dict):
            return {name: self.plant(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [self.plant(item, key) for item in value]
        if not isinstance(value, str) or key in IDENTITY:
            return value
        # Equal strings stay equal, so that selectors and references hold and rules still fire.
        if value not in self.planted:
            canary = "canary" + "".join(self.random.choices(string.ascii_lowercase, k=3))
            marked = value + ("=" if value.startswith("--") else "") + canary
            self.planted[value] = self.random.choice([canary, marked]) if self.random.random() < self.share else value
        return self.planted[value]

    def copy(self, source, target):
        objects = [self.plant(one) for one in yaml.safe_load_all(source.read_text()) if one]
        target.write_text("\n---\n".join(json.dumps(one, default=str) for one in objects))


def every_format(risk, folder, *arguments):
    reports = [word for name in FORMATS for word in ("--report", f"{name}={folder}/out.{name}")]
    done = risk(*arguments, "--verbose", "--show-noise", *reports, cwd=folder)
    return done, done.stdout + done.stderr + "".join((folder / f"out.{name}").read_text() for name in FORMATS)


def outline(text):
    found = json.loads(text)["releases"][0]
    return ([(one["rule"], one["severity"], one["fingerprint"]) for one in found["findings"]],
            [(one["object"], len(one["fields"])) for one in found["changes"]])


@pytest.mark.parametrize("share", [1, 0.4])
def test_no_canary_in_any_string_reaches_any_format(risk, tmp_path, share):
    with_findings = with_canaries = 0
    for case in CASES:
        planter = Planter(f"{case.name} {share}", share)
        sides = [name for name in ("old.yaml", "fires.yaml", "live.yaml") if (case / name).exists()]
        for name in sides:
            planter.copy(case / name, tmp_path / name)
        arguments = ["diff", "old.yaml", "fires.yaml", "--kube-version=1.34"] + ["--live=live.yaml"] * (len(sides) > 2)
        plain = risk(*arguments, "--format", "json", cwd=tmp_path)
        hidden, text = every_format(risk, tmp_path, *arguments, "--hide-values")
        assert [line for line in text.splitlines() if "canary" in line] == [], case
        assert hidden.returncode == plain.returncode, case
        if plain.returncode != 1:
            assert outline((tmp_path / "out.json").read_text()) == outline(plain.stdout), case
            with_findings += bool(outline(plain.stdout)[0])
            with_canaries += "canary" in plain.stdout
    assert min(with_findings, with_canaries) > len(CASES) / 3


@pytest.mark.parametrize("path, shown", [
    ("spec.containers[name=web].args[flag=--port]", None), ('data["app.yaml"].db.hosts[0]', None),
    ("spec.rules[host=shop.example].http.paths[path=/a].backend",
     "spec.rules[host=(redacted)].http.paths[path=(redacted)].backend"),
    ('a[key="x]\\"y"].b', "a[key=(redacted)].b"), ("command[flag=-phunter]", "command[flag=(redacted)]"),
    ("data.users.alice", "data.users")])
def test_paths_keep_names_and_lose_values(risk, path, shown):
    saved = report(release([finding(path=path)], [change(fields=[field(path)])]))
    found = risk.release("render", "-", "--hide-values", stdin=saved)
    assert [found["findings"][0]["path"], found["changes"][0]["fields"][0]["path"]] == [shown or path] * 2


def test_a_saved_report_is_posted_without_its_values(risk):
    saved = report(release([finding(message="canary", impact="canary")], [change(fields=[field(new="canary")])],
                           unchecked=["canary"], images=[{"new": "canary", "workloads": []}]),
                   release(name="broken", error="canary"))
    with GitHub().running() as forge:
        risk("comment", "-", "--hide-values", "--forge", "github", "--api-url", forge.api, "--repo", "acme/shop",
             "--pr", 7, stdin=saved, env={**NO_CI, "HELM_RISK_TOKEN": TOKEN})
        [body] = [one["body"] for one in forge.comments]
    assert "spec.replicas" in body and "may quote values" in body and "canary" not in body


def test_the_usual_blind_spots_are_still_told(risk):
    arguments = ["diff", ROOT / "testdata/demo/old.yaml", ROOT / "testdata/demo/new.yaml"]
    *usual, other = risk.release(*arguments, "--hide-values")["unchecked"]
    assert usual == risk.release(*arguments)["unchecked"][:2] and "may quote values" in other


def test_the_config_hides_values_and_git_calls_out_its_loosening(risk, tmp_path):
    listed = "releases: [{name: shop, manifests: shop}]\n"
    repo = Repo(risk, tmp_path / "repo").commit({".helm-risk.yaml": listed + "hideValues: true",
                                                 "shop/a.yaml": settings()})
    repo.write({"shop/a.yaml": settings("canary")})
    assert "canary" not in repo.run().stdout
    assert "canary" in repo.run("HEAD", "--show-secrets").stdout
    repo.write({".helm-risk.yaml": listed + "unmask: [{kind: ConfigMap, path: data.token}]"})
    assert repo.release()["notices"] == ["This change edits the config: it unmasks data.token of ConfigMap.",
                                         "This change edits the config: it no longer hides values."]
    assert "canary" not in repo.run("HEAD", "--config-from", "base").stdout


def test_it_cannot_be_combined_with_show_secrets(risk):
    done = risk("diff", "/dev/null", ROOT / "testdata/demo/new.yaml", "--hide-values", "--show-secrets")
    assert (done.returncode, done.stdout) == (1, "") and "contradicts" in done.stderr
