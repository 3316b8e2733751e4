"""Charts in other git repositories, from a server on loopback or from a checkout."""
import base64
import functools
import http.server
import json
import threading

import pytest
from argocd_repo import OFF, application, own
from flux_repo import helm_release, kustomization, source
from git_repo import Repo, alarms, chart, claim, settings
from gitops_repo import LOST

LOGIN = "Basic " + base64.b64encode(b"bob:Sup3rS3cret").decode()
PRIVATE = "git@git.example.com:acme/charts.git"


@pytest.fixture
def other(risk, tmp_path, monkeypatch):
    """The chart has a claim at the tag v1 and on release-1.0, and none at v2 or on main."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("HELM_RISK_CACHE", str(tmp_path / "cache"))
    origin = Repo(risk, tmp_path / "other")
    origin.commit({**chart("shop"), "plain/claim.yaml": claim(), "plain/settings.yaml": settings()}).git("tag", "v1")
    origin.git("branch", "release-1.0")
    origin.commit({"shop/templates/claim.yaml": None, "plain/claim.yaml": None}).git("tag", "v2")
    origin.git("update-server-info")
    return origin


@pytest.fixture
def server(other):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            served.requests.append(str(self.headers))
            served.before_answer()
            if not served.is_private or self.headers["Authorization"] == LOGIN:
                return super().do_GET()
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="git"')
            self.end_headers()

        def log_message(self, *_):
            pass

    served = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=other.path))
    served.requests, served.is_private, served.url = [], False, f"http://127.0.0.1:{served.server_port}/.git"
    served.before_answer = lambda: None
    threading.Thread(target=served.serve_forever).start()
    yield served
    served.shutdown()


def app(url, revision, **more):
    return {"app.yaml": application({"repoURL": url, "path": "shop", "targetRevision": revision, **more})}


def bump(repo, url, to="v2"):
    return repo.commit(app(url, "v1")).write(app(url, to))


@pytest.mark.parametrize("revision, is_kept", [("v2", True), ("commit", True), ("main", False), ("HEAD", False)])
def test_it_is_fetched_and_what_is_pinned_is_kept(repo, other, server, revision, is_kept):
    bump(repo, server.url, other.git("rev-parse", "HEAD") if revision == "commit" else revision)
    assert alarms(repo.release()) == LOST
    server.requests.clear()
    assert alarms(repo.release()) == LOST and (server.requests == []) == is_kept


def test_nothing_is_fetched_for_a_release_that_stays(repo, server):
    repo.commit(app(server.url, "v1")).write({"README.md": "Hello"})
    assert repo.releases() == [] and "shop" in repo.listing() and server.requests == []


def test_a_missing_tag_is_unchecked(repo, server):
    assert "has no tag, branch or commit v3" in bump(repo, server.url, "v3").release()["unchecked"][0]


def test_only_netrc_logs_in(repo, server, tmp_path):
    server.is_private = True
    helper = f"!f() {{ touch {tmp_path}/asked; echo username=bob; echo password=Sup3rS3cret; }}; f"
    (tmp_path / ".gitconfig").write_text(f'[credential]\nhelper = "{helper}"\n[http]\nextraHeader = "Token: ours"\n')
    release = bump(repo, server.url).release()
    assert release["skipped"] and "~/.netrc" in release["unchecked"][0]
    assert "ours" not in str(server.requests) and not (tmp_path / "asked").exists()
    (tmp_path / ".netrc").write_text("machine 127.0.0.1 login bob password Sup3rS3cret\n")
    assert alarms(repo.release()) == LOST


@pytest.mark.parametrize("url", ["file://{}", "{}", "ext::touch {}/ran"])
def test_no_other_protocol_is_used(repo, other, url):
    assert "only http(s) is fetched" in bump(repo, url.format(other.path)).release()["unchecked"][0]


def mapping(**place):
    return {".helm-risk.yaml": json.dumps({"gitSources": [{"url": "https://git.example.com/acme/charts", **place}]})}


def test_the_config_maps_a_url(repo, server):
    for place in ({"checkout": "../other"}, {"mirror": server.url}):
        assert alarms(bump(repo.write(mapping(**place)), PRIVATE).release()) == LOST


def test_a_change_cannot_add_a_checkout(repo, other):
    release = bump(repo, PRIVATE).write(mapping(checkout="../other")).release()
    assert release["skipped"] and "once it is merged" in release["notices"][0]


def test_values_of_this_repository_for_a_chart_of_another(repo, server):
    repo.commit({"values.yaml": "a: b", "app.yaml": application(
        {"repoURL": server.url, "path": "shop", "targetRevision": "v1", "helm": {"valueFiles": ["$own/values.yaml"]}},
        {"repoURL": "git@git.example.com:acme/fleet", "ref": "own"})})
    assert alarms(repo.write({"values.yaml": OFF}).release()) == LOST


@pytest.mark.parametrize("old, new", [
    ({"tag": "v1"}, {"tag": "v2"}), ({"branch": "release-1.0"}, {"branch": "main"})])
@pytest.mark.parametrize("user", [
    kustomization("shop", "./plain", "other"),
    helm_release({"chart": "shop", "sourceRef": {"kind": "GitRepository", "name": "other", "namespace": "flux-system"}})
], ids=["Kustomization", "HelmRelease"])
def test_flux_reads_it_at_the_ref_of_its_source(repo, server, user, old, new):
    def at(ref):
        return {"cluster/source.yaml": source("GitRepository", "other", url=server.url, ref=ref)}
    assert alarms(repo.commit({"cluster/shop.yaml": user, **at(old)}).write(at(new)).release()) == LOST


def test_a_run_fetches_50_repositories_at_most(repo, server):
    def apps(revision):
        return {f"app-{n}.yaml": application(own("shop", repoURL=f"{server.url}/{n}", targetRevision=revision),
                                             name=f"shop-{n}") for n in range(52)}
    reasons = [release["unchecked"][0] for release in repo.commit(apps("v1")).write(apps("v2")).releases()]
    assert sum("at most 50 repositories" in reason for reason in reasons) == 2
    assert len(reasons) == 52 and len(server.requests) == 50


def test_a_fetch_is_stopped_when_it_passes_1_gib(repo, server, tmp_path):
    assert alarms(bump(repo, server.url, "main").release()) == LOST
    [clone] = (tmp_path / "cache/git").iterdir()
    has_ended = threading.Event()

    def grow_and_never_finish():
        with open(clone / "sparse", "wb") as file:
            file.truncate(2 ** 30)
        has_ended.wait()

    server.before_answer = grow_and_never_finish
    try:
        release = repo.release()
    finally:
        has_ended.set()
    assert release["skipped"] and "larger than 1 GiB" in release["unchecked"][0] and not clone.exists()


def test_one_run_fetches_at_most_fifty_repositories(repo, other, server):
    for number in range(51):
        (other.path / f"copy{number}").symlink_to(".git")
        plain = {"repoURL": server.url.replace(".git", f"copy{number}"), "path": "plain", "targetRevision": "v2"}
        repo.write({f"app{number}.yaml": application(plain, name=f"app{number}", namespace=f"team{number}")})
    repo.git("commit", "-q", "--allow-empty", "-m", "Start")
    [skipped] = [release for release in repo.releases() if release["skipped"]]
    assert "at most 50 repositories" in skipped["unchecked"][0]
