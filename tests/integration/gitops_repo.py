"""Fixtures for `git` with charts: a repository, and a chart repository on loopback."""
import functools
import http.server
import subprocess
import threading

import pytest
import yaml
from git_repo import CLAIM_DELETED, Repo, chart

LOST = [(CLAIM_DELETED, "error")]
URL = "https://git.example.com/acme/fleet.git"


def manifest(api_version, kind, name, namespace, **fields):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {}), **fields.pop("metadata", {})}
    return yaml.safe_dump({"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}, sort_keys=False)


def line_of(repo, file, text):
    lines = (repo.path / file).read_text().splitlines()
    return file, next(number for number, line in enumerate(lines, 1) if text in line)


@pytest.fixture
def repo(risk, tmp_path, monkeypatch):
    """Has the chart charts/shop."""
    for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    repository = Repo(risk, tmp_path / "repo").write(chart("charts/shop"))
    repository.git("remote", "add", "origin", URL)
    return repository


@pytest.fixture(scope="module")
def charts(risk, tmp_path_factory):
    """Serves shop 1.0.0, shop 2.0.0, which has no claim, and store 1.0.0. `requests` lists the paths asked for."""
    folder = Repo(risk, tmp_path_factory.mktemp("charts"))
    folder.write({**chart("a"), **chart("b", version="2.0.0"), **chart("c", name="store"),
                  "a/small.yaml": "persistence: {enabled: false}"}).write({"b/templates/claim.yaml": None})
    subprocess.run("helm package a b c && helm repo index .", shell=True, cwd=folder.path, check=True)

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            server.requests.append(self.path)

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder.path))
    server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever).start()
    yield server
    server.shutdown()
