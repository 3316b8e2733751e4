"""What a report on many releases tells of each, and how one finding among them is accepted."""
import json
import re

import pytest
from git_repo import Repo
from support.reports import finding, release, render, report

CLUSTERS = ["eu", "us"]


def web(tier):
    labels = {"tier": tier}
    return json.dumps({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": {
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "web", "image": "web:1"}]}}}})


@pytest.fixture
def fleet(risk, tmp_path):
    listing = "".join(f"- {{name: shop, cluster: {name}, manifests: {name}.yaml}}\n" for name in CLUSTERS)
    return Repo(risk, tmp_path).commit({".helm-risk.yaml": "releases:\n" + listing, "eu.yaml": web("a"),
                                        "us.yaml": web("a")})


def test_the_suggested_entry_covers_that_change_in_that_cluster_alone(fleet):
    [entry] = re.findall(r"{rule: .*}", fleet.write({"eu.yaml": web("b")}).run().stdout)
    config = (fleet.path / ".helm-risk.yaml").read_text() + f"ignore: [{entry.replace('...', 'Planned')}]"
    assert fleet.write({".helm-risk.yaml": config}).run().returncode == 0
    assert fleet.write({"eu.yaml": web("c")}).run().returncode == 2
    assert fleet.write({"eu.yaml": web("a"), "us.yaml": web("b")}).run().returncode == 2
    assert fleet.write({".helm-risk.yaml": re.sub(r"change: \w+, ", "", config)}).run().returncode == 2
    assert fleet.write({"eu.yaml": web("c"), "us.yaml": web("a")}).run().returncode == 0


def test_accept_takes_a_fingerprint_or_the_id_of_one_change(fleet):
    eu, _ = (one["findings"][0] for one in fleet.write({"eu.yaml": web("b"), "us.yaml": web("b")}).releases())
    assert fleet.run("HEAD", "--accept", eu["fingerprint"]).returncode == 0
    assert [(len(one["findings"]), len(one["suppressed"]))
            for one in fleet.releases("HEAD", "--accept", eu["change"])] == [(0, 1), (1, 0)]


@pytest.mark.parametrize("form", ["terminal", "markdown", "html"])
def test_each_release_gets_its_own_commands(fleet, form):
    text = fleet.commit({"eu.yaml": web("b"), "us.yaml": web("b")}).run("HEAD~", "HEAD", "--format", form).stdout
    places = 1 if form == "terminal" else 2  # the folded plan has them too
    assert text.count("kubectl delete deployment web") == len(CLUSTERS) * places
    assert all(f"# default/shop ({name})" in text for name in CLUSTERS)
    assert form != "markdown" or f"commit `{fleet.git('rev-parse', 'HEAD')[:10]}`" in text


def test_a_fleet_opens_with_a_table_of_its_releases_the_worst_first(risk):
    charts = {"oldChart": "shop 1.0.0", "newChart": "shop 2.0.0"}
    quiet = [release(namespace=f"team{number:02}", cluster="eu", **charts) for number in range(20)]
    risky = release([finding(namespace="zone")], namespace="zone", cluster="a|b", **charts)
    lines = render(risk, report(*quiet, risky, release(namespace="zulu", skipped=True)), "markdown").splitlines()
    assert lines[2] == "helm-risk · 22 releases, 1 with errors"
    assert lines[6:9] == ["| `zone/shop` | `a¦b` | `shop 1.0.0` → `2.0.0` | 🔴 1 error |",
                          "| `zulu/shop` |  |  | ⚠️ not checked |",
                          "| `team00/shop` | `eu` | `shop 1.0.0` → `2.0.0` | ✅ no changes |"]
    assert "<details><summary>12 more</summary>" in lines
