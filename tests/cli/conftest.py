import os
from pathlib import Path

import numpy as np
import pytest

pytest.register_assert_rewrite("command")

from command import Command, smooth  # noqa: E402


@pytest.fixture
def shorthaul(executable, tmp_path, monkeypatch):
    """The command, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Command(executable)


@pytest.fixture
def field(shorthaul):
    """An array, which is also in the folder as in.npy and in.haul."""
    array = smooth()
    np.save("in.npy", array)
    shorthaul("compress in.npy -o in.haul --abs 0.01")
    return array


@pytest.fixture(scope="session")
def fields(root):
    """The folder that tools/fields.py wrote."""
    folder = Path(os.environ.get("SHORTHAUL_FIELDS", root / "build" / "fields")).resolve()
    if not folder.is_dir():
        pytest.fail(f"{folder} is missing: run `make build/fields`")
    return folder
