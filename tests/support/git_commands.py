"""Runs git with none of the machine's identity or proxy settings."""
import os
import subprocess

from support.forge_mock import NO_CI


def git(folder, *arguments):
    subprocess.run(["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.test", *arguments],
                   env={**os.environ, **NO_CI}, check=True, capture_output=True)
