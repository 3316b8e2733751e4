"""Help, completion and the man page."""
import re
import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def commands(risk):
    return re.findall(r"^  ([a-z]+) ", risk("--help").stdout.split("Examples:")[0], re.M)


def test_each_command_has_an_example_in_its_help_and_a_section_in_the_man_page(risk, commands):
    assert {"diff", "upgrade", "git", "comment"} < set(commands)
    page = risk("manual").stdout
    for name in commands:
        assert re.search(rf"Example:\n.*risk {name}", risk(name, "--help").stdout), name
        assert f".SS\n\\&helm\\-risk {name}" in page


@pytest.mark.parametrize("words, offered", [
    ("di", "diff"), ("diff --fail", "--fail-on"), ("diff --format ma", "markdown"), ("diff --format = ma", "markdown"),
    ("explain rbac/deleted-r", "rbac/deleted-role-in-use"), ("diff ol", "")])
def test_bash_completes(risk, words, offered):
    script = (f'source <("$0" completion bash); COMP_WORDS=(helm-risk {words}); COMP_CWORD={len(words.split())}; '
              '_helm_risk; echo "${COMPREPLY[@]}"')
    assert subprocess.run(["bash", "-c", script, risk.path], capture_output=True, text=True).stdout.strip() == offered


@pytest.mark.skipif(sys.platform != "linux", reason="on macOS they stay linked")
def test_libraries_that_few_commands_call_are_not_loaded_at_the_start(risk):
    linked = subprocess.check_output(["ldd", risk.path], text=True)
    assert "libc.so" in linked
    assert [name for name in ("libcrypto", "libcurl", "libgit2") if name in linked] == []


def test_no_library_is_loaded_from_the_current_folder(risk, tmp_path):
    for name in ("libc.so.6", "libm.so.6", "libstdc++.so.6"):
        (tmp_path / name).write_text("not a library")
    done = risk("--version", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
