"""Fixtures for every end-to-end test. SHORTHAUL_BUILD names the build to test."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    """The repository."""
    return Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def build(root):
    """The build tree, which has the layout of an installation."""
    return Path(os.environ.get("SHORTHAUL_BUILD", root / "build")).resolve()


@pytest.fixture(scope="session")
def executable(build):
    """The path of the shorthaul command."""
    path = build / "bin" / "shorthaul"
    if not path.exists():
        pytest.exit(f"{path} is missing: run `make`, or set SHORTHAUL_BUILD")
    return path


@pytest.fixture(scope="session")
def shared_data():
    """The folder of inputs that the repository does not carry."""
    if "SHORTHAUL_DATA" not in os.environ:
        pytest.skip("SHORTHAUL_DATA is not set")
    return Path(os.environ["SHORTHAUL_DATA"])
