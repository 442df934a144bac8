"""These tests use the installed package, which `make python` brings up to date."""

import subprocess
import sys

import pytest


@pytest.fixture
def run(tmp_path):
    """Runs a command in an empty folder, and gives its output."""

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def python(run):
    """Runs a program in a new interpreter, and gives its output."""
    return lambda program: run(sys.executable, "-W", "error::UserWarning", "-c", program)
