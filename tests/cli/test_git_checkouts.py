"""`git` in every kind of checkout. The releases are manifests, so no Helm is needed."""
import os
import subprocess

import pytest
from git_repo import CLAIM_DELETED, GIT_ENV, Repo, alarms, claim, edits, settings, where

CONFIG = "releases: [{name: shop, manifests: rendered/shop}]\n"
LOST = [(CLAIM_DELETED, "error")]


@pytest.fixture(scope="module")
def origin(risk, tmp_path_factory):
    """`topic` deletes a claim; since it branched off, `main` has changed a colour."""
    repo = Repo(risk, tmp_path_factory.mktemp("origin"))
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.commit({".helm-risk.yaml": CONFIG, "rendered/shop/claim.yaml": claim(), "docs/index.md": "Hello",
                 "rendered/shop/settings.yaml": settings()})
    repo.git("branch", "topic")
    repo.commit({"rendered/shop/settings.yaml": settings("red")})
    repo.git("checkout", "-q", "topic")
    repo.commit().commit({"rendered/shop/claim.yaml": None})
    return repo


@pytest.fixture
def clone(risk, origin, tmp_path):
    return lambda *flags: Repo(risk, tmp_path / "clone", *flags, f"file://{origin.path}")


def follow_advice(repo, *arguments):
    done = repo.run(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    command = done.stderr[done.stderr.index("git fetch"):]
    subprocess.run(command, shell=True, cwd=repo.path, check=True, env={**os.environ, **GIT_ENV})


def test_two_refs_and_their_merge_base(origin):
    for arguments in (["main", "topic"], ["main..topic"], ["main"]):
        assert edits(origin.release(*arguments)) == [("red", "blue")]
    for arguments in (["main...topic"], ["main..."], ["main...", "topic"]):
        release = origin.release(*arguments)
        assert (alarms(release), edits(release)) == (LOST, [])
    assert where(release) == ("rendered/shop/claim.yaml", 1)
    assert origin.run("main...topic").returncode == 2


def test_nothing_changed(origin):
    assert origin.releases("HEAD") == []
    assert origin.run("HEAD").returncode == 0


def test_the_working_tree_is_read_and_left_alone(clone):
    repo = clone()
    repo.write({"rendered/shop/settings.yaml": settings("green"), "rendered/shop/new.yaml": settings(name="new"),
                ".gitignore": "ignored.yaml", "rendered/shop/ignored.yaml": settings(name="ignored")})

    def state():
        return {path: path.stat().st_mtime_ns for path in repo.path.rglob("*")}
    before = state()
    release = repo.risk.release("git", "HEAD", cwd=repo.path / "docs")
    assert state() == before
    assert {(c["object"]["name"], c["action"]) for c in release["changes"]} == {
        ("settings", "changed"), ("new", "added")}
    assert repo.releases("HEAD", "HEAD") == []


@pytest.mark.parametrize("arguments, advice", [
    (["main"], "did you mean origin/main?"),
    (["HEAD~9"], "there is no commit HEAD~9"),
    (["HEAD~1..HEAD", "HEAD"], "already names both sides"),
    ([""], "the base is empty"),
    (["HEAD", "--shard", "3/2"], "I from 1 to N"),
    (["HEAD", "--jobs", "0"], "from 1 on"),
])
def test_mistakes(clone, arguments, advice):
    done = clone().run(*arguments)
    assert done.returncode == 1 and advice in done.stderr


def test_outside_a_repository_or_without_releases(risk, tmp_path):
    assert "not in a git repository" in risk("git", "main", cwd=tmp_path).stderr
    done = Repo(risk, tmp_path).commit({"README.md": "Hello"}).run()
    assert done.returncode == 0 and "no changes" in done.stdout


def test_a_shallow_clone_gets_the_commands_that_complete_it(clone):
    repo = clone("--depth=1")
    follow_advice(repo, "HEAD~1")
    assert alarms(repo.release("HEAD~1")) == LOST
    follow_advice(repo, "origin/main...HEAD")
    follow_advice(repo, "origin/main...HEAD")
    assert alarms(repo.release("origin/main...HEAD")) == LOST


def test_a_shallow_merge_commit_as_in_a_pull_request(risk, clone, tmp_path):
    merged = clone()
    merged.git("checkout", "-q", "main")
    merged.git("merge", "-q", "--no-edit", "topic")
    repo = Repo(risk, tmp_path / "shallow", "--depth=2", f"file://{merged.path}")
    assert alarms(repo.release("HEAD^1...HEAD")) == LOST


@pytest.mark.parametrize("flags", [["--filter=blob:none"], ["--filter=tree:0"], ["--filter=blob:none", "--sparse"]])
def test_a_partial_clone_fetches_what_it_lacks(clone, flags):
    assert alarms(clone(*flags).release("origin/main...")) == LOST


def test_a_missing_blob_is_not_a_deleted_file(clone, origin):
    repo = clone("--filter=blob:none")
    repo.git("remote", "set-url", "origin", f"file://{repo.path}/gone")
    done = repo.run("origin/main")
    assert (done.returncode, done.stdout) == (1, "")
    assert "lacks rendered/shop/claim.yaml" in done.stderr
    repo.git("remote", "set-url", "origin", f"file://{origin.path}")
    subprocess.run(done.stderr[done.stderr.index("git fetch"):], shell=True, cwd=repo.path, check=True)
    repo.git("remote", "set-url", "origin", f"file://{repo.path}/gone")
    assert alarms(repo.release("origin/main")) == LOST


def test_what_a_sparse_checkout_leaves_out_is_not_deleted(clone):
    repo = clone()
    repo.git("sparse-checkout", "set", "docs")
    assert not (repo.path / "rendered").exists()
    assert repo.releases("HEAD") == []
    repo.git("sparse-checkout", "set", "--sparse-index", "docs")
    assert "give HEAD as the second ref" in repo.run("HEAD").stderr
    assert alarms(repo.release("origin/main...HEAD")) == LOST


def test_linked_and_bare(risk, clone, origin, tmp_path):
    clone().git("worktree", "add", "-q", tmp_path / "linked", "origin/main")
    assert alarms(Repo(risk, tmp_path / "linked").write({"rendered/shop/claim.yaml": None}).release()) == LOST
    assert alarms(Repo(risk, tmp_path / "bare", "--bare", origin.path).release("main...topic")) == LOST


def test_links_are_followed_within_the_repository(clone):
    repo = clone().write({"shared/claim.yaml": claim()})
    (repo.path / "rendered/shop/more").symlink_to("../../shared")
    repo.commit().write({"shared/claim.yaml": settings(name="other")})
    assert alarms(repo.release()) == LOST


@pytest.mark.parametrize("target, error", [("../../../outside.yaml", "leads outside the repository"),
                                           ("{}/outside.yaml", "leads outside the repository"),
                                           ("link.yaml", "loop of links"), ("..", "loop of links")])
@pytest.mark.parametrize("committed", [False, True])
def test_other_links_are_refused(clone, tmp_path, target, error, committed):
    (tmp_path / "outside.yaml").write_text(settings("private"))
    repo = clone()
    (repo.path / "rendered/shop/link.yaml").symlink_to(target.format(tmp_path))
    [release] = repo.commit().broken("HEAD~1", "HEAD") if committed else repo.broken()
    assert error in release["error"]


def test_a_submodule_is_not_an_empty_folder(clone):
    repo = clone()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},rendered/shop/vendor")
    repo.git("commit", "-q", "-m", "Add a submodule")
    assert "rendered/shop/vendor: is a git submodule" in repo.broken("HEAD~1", "HEAD")[0]["error"]


@pytest.fixture
def small(risk, tmp_path):
    repo = Repo(risk, tmp_path / "small").commit({".helm-risk.yaml": CONFIG, "rendered/shop/claim.yaml": claim(),
                                                  "rendered/shop/settings.yaml": settings()})
    return repo.commit({"rendered/shop/claim.yaml": None})


DAMAGE = {"halved": lambda data: data[:len(data) // 2], "no-checksum": lambda data: data[:-4], "empty": lambda _: b"",
          "overwritten": lambda data: data[:20] + bytes(20) + data[40:]}
OBJECTS = ["HEAD~1", "HEAD~1^{tree}", "HEAD~1:rendered/shop", "HEAD~1:rendered/shop/claim.yaml"]


def damage(file, edit):
    file.chmod(0o644)
    file.write_bytes(edit(file.read_bytes()))


def damage_loose(repo, revision, how="halved"):
    name = repo.git("rev-parse", revision)
    damage(repo.path / ".git/objects" / name[:2] / name[2:], DAMAGE[how])
    return name


def ends_as_damaged(repo, *arguments):
    # libgit2 leaks when it meets the damage, in revparse_lookup_object and paint_down_to_common.
    done = repo.run(*arguments, env={"LSAN_OPTIONS": "detect_leaks=0"})
    return done.returncode == 1 and "the repository is damaged" in done.stderr


@pytest.mark.parametrize("how", DAMAGE)
@pytest.mark.parametrize("revision", OBJECTS)
def test_a_damaged_loose_object(small, revision, how):
    damage_loose(small, revision, how)
    assert ends_as_damaged(small, "HEAD~1", "HEAD")


@pytest.mark.parametrize("revision", OBJECTS)
def test_a_damaged_packed_object(small, revision):
    name = small.git("rev-parse", revision)
    small.git("repack", "-adq", "--window=0")
    [pack] = small.path.glob(".git/objects/pack/*.pack")
    [row] = [line.split() for line in small.git("verify-pack", "-v", pack).splitlines() if line.startswith(name)]
    middle = int(row[4]) + int(row[3]) // 2
    damage(pack, lambda data: data[:middle] + bytes(8) + data[middle + 8:])
    assert ends_as_damaged(small, "HEAD~1", "HEAD")


@pytest.mark.parametrize("suffix", ["pack", "idx"])
def test_a_pack_that_is_cut_off(small, suffix):
    small.git("repack", "-adq")
    damage(next(small.path.glob(f".git/objects/pack/*.{suffix}")), DAMAGE["halved"])
    assert ends_as_damaged(small, "HEAD~1", "HEAD")


def test_a_damaged_commit_by_its_short_name_in_the_history_or_in_a_lender(risk, small, tmp_path):
    small.git("branch", "early", "HEAD~1")
    borrower = Repo(risk, tmp_path / "borrower", "--shared", small.commit().commit().path)
    name = damage_loose(small, "HEAD~2")
    assert ends_as_damaged(small, name[:8])
    assert ends_as_damaged(small, "early...main")
    assert ends_as_damaged(borrower, name)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_another_users_checkout_opens_if_git_trusts_it(small, tmp_path):
    subprocess.run(["chown", "-R", "65534", small.path], check=True)
    env = {"HOME": str(tmp_path), "GIT_CONFIG_NOSYSTEM": "1", "SUDO_UID": ""}
    done = small.run("HEAD~1", env=env)
    assert done.returncode == 1 and "another user" in done.stderr
    for trust in ({"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "safe.directory", "GIT_CONFIG_VALUE_0": "*"},
                  {"SUDO_UID": "65534"}):
        assert alarms(small.release("HEAD~1", env={**env, **trust})) == LOST
    (tmp_path / ".gitconfig").write_text("[safe]\ndirectory = *\n")
    assert alarms(small.release("HEAD~1", env=env)) == LOST
