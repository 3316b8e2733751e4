"""The walk-throughs give the output that they show."""
import os
import re
import shutil
import subprocess

import pytest


@pytest.fixture
def follow(risk, tmp_path):
    """Gives the code blocks of a section, and a way to run a command in a stand-in for a clone."""
    (tmp_path / "testdata").symlink_to(risk.root / "testdata")
    plugin = tmp_path / "helm" / "plugins" / "risk"
    (plugin / "bin").mkdir(parents=True)
    shutil.copy(risk.root / "plugin.yaml", plugin)
    (plugin / "bin" / "helm-risk").symlink_to(risk.path)
    env = {**os.environ, "HELM_DATA_HOME": str(tmp_path / "helm"), "PATH": f"{plugin / 'bin'}:{os.environ['PATH']}"}

    def run(command):
        return subprocess.run(["bash", "-ec", command], cwd=tmp_path, env=env, input="y\ny\n", text=True,
                              capture_output=True)

    sections = (risk.root / "docs" / "walk-throughs.md").read_text().split("\n## ")
    return lambda number: (re.findall(r"```\w+\n(.*?)```", sections[number], re.S), run)


def missing(shown, done):
    return [line for line in shown.splitlines() if line not in done.stdout]


@pytest.mark.usefixtures("nodes")
def test_an_upgrade_that_breaks(follow):
    (check, report, plan, verified), run = follow(1)
    try:
        checked = run(check)
        assert (checked.returncode, missing(report, checked)) == (2, []), checked.stdout + checked.stderr
        done = run(plan)
        assert (done.returncode, missing(verified, done)) == (0, []), done.stdout + done.stderr
        assert run("bash plan.sh undo").returncode == 0
    finally:
        run("helm uninstall orders; kubectl delete pvc data-orders-db-0 --wait=false")


def test_accepting_a_risk(follow, tmp_path):
    (check, report, config), run = follow(3)
    checked = run(check)
    assert (checked.returncode, missing(report, checked)) == (2, [])
    assert run(f"{check.strip()} --accept {re.search('change: ([0-9a-f]+)', config)[1]}").returncode == 0
    (tmp_path / ".helm-risk.yaml").write_text(config)
    accepted = run(check)
    assert accepted.returncode == 0 and "Only a cache" in accepted.stdout
