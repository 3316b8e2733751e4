"""The plugin installs on both Helms. The real build takes minutes, so here its script copies the built program."""
import functools
import http.server
import json
import os
import shutil
import subprocess
import threading

import pytest


def git(*arguments):
    subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments],
                   check=True, capture_output=True)


@pytest.fixture
def source(risk, tmp_path):
    assert os.access(risk.root / "scripts" / "build", os.X_OK)
    folder = tmp_path / "with space" / "helm-risk"
    (folder / "scripts").mkdir(parents=True)
    for name in ("plugin.yaml", "CMakeLists.txt", "scripts/install-binary"):
        shutil.copy(risk.root / name, folder / name)
    shutil.copytree(risk.root / "helm-diff", folder / "helm-diff")
    (folder / "scripts" / "build").write_text(f"#!/bin/sh\nmkdir -p build && ln -sf '{risk.path}' build/helm-risk\n")
    (folder / "scripts" / "build").chmod(0o755)
    return folder


@pytest.fixture
def git_url(source, tmp_path):
    git("init", source)
    git("-C", source, "add", ".")
    git("-C", source, "commit", "--message=Add the plugin")
    git("clone", "--bare", source, tmp_path / "served" / "helm-risk.git")
    git("-C", tmp_path / "served" / "helm-risk.git", "update-server-info")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/helm-risk.git"
        server.shutdown()


@pytest.mark.parametrize("binary", ["helm3", "helm4"])
@pytest.mark.parametrize("origin", ["source", "git_url"])
def test_installs_and_runs(risk, request, tmp_path, binary, origin):
    def helm(*arguments):
        homes = {f"HELM_{name}_HOME": str(tmp_path / "helm home" / name) for name in ("DATA", "CACHE", "CONFIG")}
        return subprocess.run([binary, *arguments], env={**os.environ, **homes, "no_proxy": "127.0.0.1"},
                              capture_output=True, text=True, cwd=tmp_path)

    unsigned = ["--verify=false"] if (binary, origin) == ("helm4", "git_url") else []
    installed = helm("plugin", "install", request.getfixturevalue(origin), *unsigned)
    assert installed.returncode == 0, installed.stderr

    chart = risk.root / "testdata" / "charts" / "ci"
    done = helm("risk", "diff", chart, "--new-values", chart / "incident.yaml", "-n", "ci",
                "--live", chart / "cluster.yaml", "--format", "json")
    assert done.returncode == 2, done.stderr
    assert json.loads(done.stdout)["releases"][0]["namespace"] == "ci"
    [ours] = (tmp_path / "helm home" / "DATA" / "plugins").iterdir()
    assert helm("plugin", "install", ours / "helm-diff").returncode == 0
    assert helm("diff", "version").stdout == risk("--version").stdout
    if origin == "git_url":
        assert helm("plugin", "update", "risk").returncode == 0


def test_states_the_programs_version(risk):
    assert f"version: {risk('--version').stdout.split()[-1]}\n" in (risk.root / "plugin.yaml").read_text()


def machine(tmp_path, **programs):
    """A PATH with only these shell scripts and a few basic programs. Each script logs its calls."""
    folder = tmp_path / "machine"
    folder.mkdir()
    for name in "bash sh env dirname mkdir sed uname tr mktemp rm".split():
        (folder / name).symlink_to(shutil.which(name))
    for name, body in programs.items():
        (folder / name).write_text(f'#!/bin/sh\necho "{name} $*" >>"{tmp_path}/calls"\n{body}\n')
        (folder / name).chmod(0o755)
    return {"PATH": str(folder), "HOME": str(tmp_path)}


@pytest.mark.parametrize("binary", ["helm3", "helm4"])
@pytest.mark.parametrize("asked", [False, True])
def test_sudo_is_printed_and_runs_only_if_asked_for(risk, source, tmp_path, binary, asked):
    for name in ("build", "install-packages"):
        shutil.copy(risk.root / "scripts" / name, source / "scripts")
    env = machine(tmp_path, sudo="exit 1", id="echo 1000", **{"dpkg-query": '[ "$4" = cmake ] || printf installed'})
    done = subprocess.run([shutil.which(binary), "plugin", "install", source], capture_output=True, text=True,
                          env={**env, **({"HELM_RISK_SUDO": "yes"} if asked else {})})
    assert done.returncode == 1
    assert ("\nsudo " in (tmp_path / "calls").read_text()) == asked
    assert ("sudo apt-get install --no-install-recommends cmake\n" in done.stderr) != asked


def test_homebrew_installs_only_what_is_missing(risk, tmp_path):
    (tmp_path / "opt" / "cmake").mkdir(parents=True)
    env = machine(tmp_path, brew=f'[ "$1" != --prefix ] || echo "{tmp_path}"')
    subprocess.run([risk.root / "scripts" / "install-packages", "build"], env=env, check=True)
    last = (tmp_path / "calls").read_text().splitlines()[-1].split()
    assert last[:2] == ["brew", "install"] and "yaml-cpp" in last and "cmake" not in last
