"""Fixtures for the suites that run the built program."""
import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("HELM_RISK_BINARY", ROOT / "build" / "helm-risk")).resolve()


class Program:
    """Runs helm-risk as a user would."""

    path = BINARY
    root = ROOT

    def __call__(self, *arguments, stdin="", env=None, cwd=None):
        return subprocess.run([BINARY, *map(str, arguments)], input=stdin, text=True, cwd=cwd,
                              env={**os.environ, **(env or {})}, capture_output=True, timeout=300)

    def report(self, *arguments, **options):
        done = self(*arguments, "--format", "json", **options)
        assert done.returncode in (0, 2), done.stderr
        return json.loads(done.stdout)

    def release(self, *arguments, **options):
        return self.report(*arguments, **options)["releases"][0]


@pytest.fixture(scope="session")
def risk():
    return Program()
