"""Runs the helm-risk commands that the docs show, in a folder that has all that they name."""
import functools
import http.server
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support.forge_mock import NO_CI, TOKEN, GitHub, serving
from support.git_commands import git

ROOT = Path(__file__).resolve().parents[2]
SETUP = """
kubectl create namespace prod
helm install shop ./chart -n prod && helm install shop ./chart
mkdir old new && helm template ./chart | tee old.yaml >old/all.yaml
helm template ./chart -f prod.yaml | tee new.yaml >new/all.yaml
helm package ./chart --version 1.4.0 -d ../served && helm package ./chart --version 2.0.0 -d ../served
helm repo index ../served && helm repo add repo "$CHARTS"
"""


def commands_of(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(), re.S)
    lines = [line for block in blocks for line in re.sub(r"\\\n|(?<=\|)\n", " ", block).splitlines()]
    return [line for line in lines if re.search(r"helm[ -]risk |helm get ", line)
            and "charts/orders" not in line]  # test_walk_throughs.py runs those


@pytest.fixture(scope="module")
def shell(risk, tmp_path_factory):
    home = tmp_path_factory.mktemp("docs")
    work, plugin = home / "work", home / "data" / "plugins" / "risk"
    for folder in (work / "chart" / "templates", work / "scripts", plugin / "bin", home / "served"):
        folder.mkdir(parents=True)
    shutil.copy(ROOT / "plugin.yaml", plugin)
    for folder in (plugin / "bin", work / "scripts"):
        (folder / "helm-risk").symlink_to(risk.path)
    (work / "chart" / "Chart.yaml").write_text("apiVersion: v2\nname: shop\nversion: 1.0.0\n")
    (work / "chart" / "templates" / "all.yaml").write_text(
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: shop}\ndata:\n  mode: {{ .Values.mode }}\n")
    git(work, "init")
    for tag in ("v1.4", "v1.5"):
        (work / "chart" / "values.yaml").write_text(f"mode: {tag}\n")
        git(work, "add", "chart")
        git(work, "commit", "--message", tag)
        git(work, "tag", tag)
    git(work, "update-ref", "refs/remotes/origin/main", "v1.4")
    (work / "prod.yaml").write_text("mode: fast\n")
    (work / ".gitignore").write_text("/testdata\n")
    (work / "testdata").symlink_to(ROOT / "testdata")

    charts = functools.partial(http.server.SimpleHTTPRequestHandler, directory=home / "served")
    with serving(charts) as server, GitHub().running() as forge:
        env = {**os.environ, **NO_CI, "PATH": f"{plugin / 'bin'}:{os.environ['PATH']}", "HELM_RISK_TOKEN": TOKEN,
               "CHARTS": f"http://127.0.0.1:{server.server_port}", "HELM_RISK_CACHE": str(home / "pulled"),
               **{f"HELM_{name.upper()}_HOME": str(home / name) for name in ("data", "cache", "config")}}

        def run(command):
            # The docs leave the forge to the CI environment, or name one that does not exist.
            command = re.sub(r"(HELM_RISK_TOKEN=\S+ )?(helm-risk comment \S+).*",
                             rf"\2 --forge github --api-url {forge.api} --repo acme/shop --pr 7", command)
            return subprocess.run(["bash", "-eo", "pipefail", "-c", command], cwd=work, env=env, text=True,
                                  capture_output=True)

        prepared = run(SETUP)
        assert prepared.returncode == 0, prepared.stderr
        yield run
        run("helm uninstall shop; kubectl delete namespace prod --wait=false")


@pytest.mark.parametrize("command", [command for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
                                     for command in commands_of(page)])
def test_a_command_in_the_docs_runs(shell, command):
    done = shell(command)
    assert done.returncode in (0, 2) and "command not found" not in done.stderr, done.stderr
