"""--crds and the config's `crds`: what they check, what wins over them, and what a change can make them read."""
import json
from pathlib import Path

import pytest
from git_repo import Repo, alarms

BOOKS = (Path(__file__).resolve().parents[2] / "testdata" / "crds" / "books.yaml").read_text()
LENIENT = BOOKS.replace("maximum: 100", "maximum: 1000")
INVALID = [("apply/invalid-custom-resource", "error")]


def book(pages, version="v1"):
    return json.dumps({"apiVersion": f"ledger.example.com/{version}", "kind": "Book", "metadata": {"name": "sales"},
                       "spec": {"pages": pages}})


@pytest.fixture
def files(risk, tmp_path):
    return Repo(risk, tmp_path / "repo").write({
        "old.yaml": book(1), "new.yaml": book(500), "crds/ledger/books.yaml": BOOKS,
        "crds/kustomization.yaml": "resources: [ledger]", "crds/values.yaml": "a: b", "crds/README.md": "{"})


def diff(files, *flags):
    return files.risk.release("diff", "old.yaml", "new.yaml", *flags, cwd=files.path)


def test_without_them_the_kind_is_unchecked(files):
    release = diff(files)
    assert alarms(release) == [] and "No CRD is at hand" in " ".join(release["unchecked"])


@pytest.mark.parametrize("path", ["crds", "crds/ledger/books.yaml"])
def test_a_folder_or_a_file(files, path):
    release = diff(files, "--crds", path)
    assert alarms(release) == INVALID and "No CRD is at hand" not in " ".join(release["unchecked"])
    assert [change["object"]["kind"] for change in release["changes"]] == ["Book"]
    assert diff(files.write({"new.yaml": book(2)}), "--crds", path)["findings"] == []


def test_each_copy_of_a_resource_is_checked(files):
    release = diff(files.write({"new.yaml": book(500) + "\n---\n" + book(2)}), "--crds", "crds")
    assert alarms(release) == INVALID + [("behavior/not-applied-as-written", "warning")]
    assert release["findings"][0]["location"]["line"] == 1


def test_a_version_that_the_crd_lacks(files):
    assert alarms(diff(files.write({"new.yaml": book(1, "v2")}), "--crds", "crds")) == [
        ("apply/custom-kind-not-served", "error")]


def test_the_configs_paths_start_at_it_and_the_flag_comes_last(files):
    files.write({"ci/config.yaml": "crds: [../crds]", "lenient.yaml": LENIENT})
    assert alarms(diff(files, "--config", "ci/config.yaml")) == INVALID
    assert alarms(diff(files, "--config", "ci/config.yaml", "--crds", "lenient.yaml")) == []


def test_the_cluster_and_the_release_know_better(files):
    files.write({"live.yaml": LENIENT + "---\n" + book(1), "other.yaml": BOOKS.replace("ledger", "other")})
    assert alarms(diff(files, "--crds", "crds", "--live", "live.yaml")) == []
    assert alarms(diff(files, "--crds", "crds", "--live", "other.yaml")) == [("apply/custom-kind-not-served", "error")]
    files.write({"old.yaml": LENIENT + "---\n" + book(1), "new.yaml": LENIENT + "---\n" + book(500)})
    assert alarms(diff(files, "--crds", "crds")) == []


@pytest.mark.parametrize("text, said", [
    ("a: b", "bad: there is no CustomResourceDefinition"), ("a: b\nc: [", "bad/x.yaml:"),
    (BOOKS.replace("  group: ledger.example.com\n", ""), "bad/x.yaml:1: the CRD needs")])
def test_bad_input(files, text, said):
    done = files.risk("diff", "old.yaml", "new.yaml", "--crds", "bad", cwd=files.write({"bad/x.yaml": text}).path)
    assert done.returncode == 1 and said in done.stderr


RELEASES = "releases: [{name: shop, manifests: shop.yaml}]\n"


@pytest.fixture
def fleet(risk, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside" / "books.yaml").write_text(BOOKS)
    repo = Repo(risk, tmp_path / "fleet").commit({
        ".helm-risk.yaml": RELEASES + "crds: [crds]", "shop.yaml": book(1), "crds/books.yaml": BOOKS})
    return repo.write({"shop.yaml": book(500)})


def test_git_reads_the_revision_whose_config_rules(fleet):
    assert alarms(fleet.release()) == INVALID
    fleet.write({"crds/books.yaml": LENIENT})
    assert alarms(fleet.release()) == []
    assert alarms(fleet.release("HEAD", "--config-from", "base")) == INVALID


def test_git_tells_of_a_change_that_drops_them(fleet):
    assert "no longer reads the CRDs in crds" in fleet.write({".helm-risk.yaml": RELEASES}).run().stdout


def test_git_takes_any_folder_from_the_command_line(fleet):
    fleet.write({".helm-risk.yaml": RELEASES})
    assert alarms(fleet.release("HEAD", "--crds", "../outside")) == INVALID
    assert alarms(fleet.release("HEAD", "--crds", "./crds/")) == INVALID


@pytest.mark.parametrize("config, link, flags", [
    ("crds: [../outside]", None, []), ("crds: [OUTSIDE]", None, []), ("crds: [linked]", "linked", []),
    ("crds: [crds]", "crds/more", []), ("", "crds/more", ["--crds", "crds"]), ("", "linked", ["--crds", "linked"]),
    ("", "linked", ["--crds", "linked/books.yaml"])])
def test_a_change_cannot_read_outside_the_repository(fleet, tmp_path, config, link, flags):
    if link:
        (fleet.path / link).symlink_to(tmp_path / "outside")
    fleet.commit({".helm-risk.yaml": RELEASES + config.replace("OUTSIDE", str(tmp_path / "outside"))})
    done = fleet.run("HEAD~", "HEAD", *flags)
    assert (done.returncode, done.stdout) == (1, "") and "repository" in done.stderr
