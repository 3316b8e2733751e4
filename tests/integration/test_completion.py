"""Completion in real zsh and fish; tests/cli has bash."""
import os
import pty
import subprocess

import pytest

LINES = [("di", "diff"), ("diff --fail", "diff --fail-on"), ("diff --format ma", "diff --format markdown"),
         ("diff --format=ma", "diff --format=markdown"), ("diff ol", "diff old.yaml"),
         ("explain rbac/deleted-r", "explain rbac/deleted-role-in-use")]


@pytest.fixture
def home(risk, tmp_path):
    (tmp_path / "old.yaml").touch()
    (tmp_path / "_helm-risk").write_text(risk("completion", "zsh").stdout)
    (tmp_path / "fish").write_text(risk("completion", "fish").stdout)
    path = f"{risk.path.parent}:{os.environ['PATH']}"
    return {"cwd": tmp_path, "env": {"HOME": str(tmp_path), "PATH": path, "TERM": "xterm"}, "timeout": 60}


@pytest.mark.parametrize("typed, completed", LINES)
def test_fish(home, typed, completed):
    done = subprocess.run(["fish", "--no-config", "-c", "source ./fish; complete -C $argv", f"helm-risk {typed}"],
                          capture_output=True, text=True, **home)
    assert [line.split("\t")[0] for line in done.stdout.splitlines()] == completed.split()[-1:]


@pytest.mark.parametrize("setup", ["fpath+=~; compinit -uD", "compinit -uD; source ~/_helm-risk"])
@pytest.mark.parametrize("typed, completed", LINES)
def test_zsh(home, setup, typed, completed):
    # The function stands in for the program, and the keys are pressed once the line editor is up.
    (home["cwd"] / ".zshrc").write_text(
        f"autoload -U compinit; {setup}\n"
        'helm-risk() { print -r -- "$*" >~/ran; exit }\n'
        f"zle-line-init() {{ zle -U $'helm-risk {typed}\\t\\n' }}; zle -N zle-line-init\n")
    ours, theirs = pty.openpty()
    try:
        subprocess.run(["zsh", "--no-globalrcs", "-i"], stdin=theirs, stdout=theirs, stderr=theirs,
                       start_new_session=True, **home)
    finally:
        os.close(ours)
        os.close(theirs)
    assert (home["cwd"] / "ran").read_text().strip() == completed
