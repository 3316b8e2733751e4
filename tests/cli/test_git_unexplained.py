"""A changed file that looks like deployment input, and that no release reads, takes the green away."""
import json

import pytest
from git_repo import Repo, claim, settings

TERRAFORM = 'resource "helm_release" "shop" {\n  version = var.version\n}\n'
CALLER = 'module "shop" {\n  source  = "../infra"\n  version = var.release\n}\n'
LISTED = "releases: [{name: shop, manifests: shop}]\n"


@pytest.fixture
def repo(risk, tmp_path):
    return Repo(risk, tmp_path / "repo").commit({"infra/main.tf": TERRAFORM, "live/main.tf": CALLER,
                                                 "dns/main.tf": "zone = var.zone", "b/fleet.yaml": "{}"})


def unexplained(repo):
    report = repo.risk.report("git", "HEAD", cwd=repo.path)
    assert report["complete"] == (not report["unexplained"])
    return report["unexplained"]


@pytest.mark.parametrize("name, text", [
    ("k8s/claim.yaml", claim()),
    ("k8s/claim.json", '{"apiVersion": "v1", "kind": "Secret", "metadata": {}}'),
    ("envs/values-prod.yaml", "replicas: 2"), ("app/kustomization.yaml", "resources: []"),
    ("b/fleet.yaml", "helm: {chart: shop}"), ("b/prod.yaml", "replicas: 2"), ("main.jsonnet", "{}"),
    ("infra/main.tf", None), ("infra/variables.tf", 'variable "version" {}'), ("prod.tfvars", "version = 2"),
    ("infra/prod.auto.tfvars.json", '{"version": 2}'), ("live/main.tf", CALLER + "# edited"),
    ("live/prod.auto.tfvars", 'tags = {\n  a = "b"\n}\n  release = 2'),
    ("prod.yaml", "key: ENC[AES256_GCM,data:AAAA]\nsops: {}"),
])
def test_deployment_input(repo, name, text):
    assert unexplained(repo.write({name: text})) == [name]
    assert (repo.run().returncode, repo.run("HEAD", "--strict").returncode) == (0, 1)


@pytest.mark.parametrize("name, text", [
    ("README.md", claim()), (".github/workflows/values.yaml", "on: push"), ("mkdocs.yml", "site_name: Shop"),
    ("dns/main.tf", 'resource "dns_record" "shop" {}'), ("package.json", "{}"),
    ("catalog-info.yaml", "apiVersion: backstage.io/v1alpha1\nkind: Component\nmetadata: {name: shop}"),
    (".linter.yml", "apiVersion: linter.example.com/v1\nkind: Config\nverbose: true"),
    ("prod.tfvars", 'zone = "example.com"'), ("prod.tfvars", "ver = 2\nzones = {\n  version = 2\n}"),
    ("dns/prod.auto.tfvars", "version = 2"),
])
def test_other_files(repo, name, text):
    assert unexplained(repo.write({name: text})) == []


def test_what_a_release_reads_is_explained_even_through_a_link(repo):
    repo.write({".helm-risk.yaml": LISTED, "shop/claim.yaml": claim(), "shared.yaml": settings()})
    (repo.path / "shop/settings.yaml").symlink_to("../shared.yaml")
    repo.commit().write({"shared.yaml": settings("red"), "shop/claim.yaml": None, "else.yaml": claim()})
    assert unexplained(repo) == ["else.yaml"]


def test_the_config_can_exclude_a_path(repo):
    repo.commit({".helm-risk.yaml": "discover: {exclude: [examples]}"})
    assert unexplained(repo.write({"examples/a.yaml": claim(), "b.yaml": claim()})) == ["b.yaml"]


@pytest.mark.parametrize("name", ["terminal", "markdown", "html", "github", "gitlab", "sarif", "junit", "json"])
def test_every_format_names_the_file_also_from_a_saved_report(risk, repo, tmp_path, name):
    saved = tmp_path / "report.json"
    done = repo.write({"<b>claim.yaml": claim()}).run("HEAD", "--format", name, "--report", f"json={saved}")
    assert "claim.yaml" in done.stdout and "Looks safe" not in done.stdout
    assert name not in ("html", "junit") or "<b>claim" not in done.stdout
    assert risk("render", saved, "--format", name).stdout == done.stdout
    assert json.loads(saved.read_text())["releases"] == []
