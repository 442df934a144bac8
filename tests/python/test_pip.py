"""The package as users get it: in a fresh environment outside the checkout."""

import sys
from pathlib import Path

import netCDF4
import numpy as np
import pytest
from awkward import holds

import shorthaul  # noqa: F401 (lets netCDF4 read the results)

CLIMATOLOGY = Path("/usr/share/ferret-vis/data/coads_climatology.cdf")
BOUND = 0.01
COMPRESS_IN_PYTHON = f"""
import netCDF4, shorthaul
values = netCDF4.Dataset("{CLIMATOLOGY}")["SST"][...]
open("sst.haul", "wb").write(shorthaul.compress(values, abs={BOUND}))
"""


@pytest.fixture(params=["wheel", "git"])
def requirement(request, root, run, tmp_path):
    if request.param == "git":
        if not (root / ".git").exists():
            pytest.skip("this is not a git checkout")
        return f"git+file://{root}@{run('git', '-C', root, 'rev-parse', 'HEAD').strip()}"
    reuse = ["--no-build-isolation", "--config-settings", "build-dir=build/wheel"]
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", *reuse, root)
    return next(tmp_path.glob("shorthaul-*.whl"))


def read_temperature(path):
    with netCDF4.Dataset(path) as file:
        return file["SST"][...].filled()


def test_a_fresh_environment(run, tmp_path, requirement):
    python, command = (tmp_path / "venv" / "bin" / name for name in ("python", "shorthaul"))
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    pip = [sys.executable, "-m", "pip", "--python", python]
    quickly = ["--no-compile", "--config-settings", "cmake.define.SHORTHAUL_CUDA=OFF"]
    run(*pip, "install", *quickly, requirement, "netCDF4")
    original = read_temperature(CLIMATOLOGY)

    run(python, "-c", COMPRESS_IN_PYTHON)
    run(command, "decompress", "sst.haul", "-o", "sst.npy")
    assert holds(original, np.load(tmp_path / "sst.npy"), BOUND)

    assert command.read_bytes().startswith(b"\x7fELF")
    assert "libshorthaul-preload.so" in run(command, "run", "cat", "/proc/self/maps")
    assert (tmp_path / "venv/lib/shorthaul/hdf5/libh5shorthaul.so").exists()

    run(command, "compress", CLIMATOLOGY, "-o", "small.nc", "--abs", str(BOUND))
    assert holds(original, read_temperature(tmp_path / "small.nc"), BOUND)
    assert (tmp_path / "small.nc").stat().st_size < CLIMATOLOGY.stat().st_size / 2
