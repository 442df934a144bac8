"""What is particular to h5py and netCDF4: refusals, and how the filter reaches them."""

import itertools

import h5py
import netCDF4
import numpy as np
import pytest
from awkward import holds
from samples import BOUND, KELVIN, MISSING, keeps_gaps, rewrites, with_gaps

import shorthaul

READ_WITH_BOTH = """
print(h5py.File("data.nc")["t"][...].shape, netCDF4.Dataset("data.nc")["t"][...].shape)
"""
USE_A_NETCDF4_PLUGIN = """
with netCDF4.Dataset("other.nc", "w") as file:
    file.createDimension("d", 100)
    file.createVariable("x", "f4", "d", compression="zstd")[:] = 1
print(netCDF4.Dataset("other.nc")["x"].filters()["zstd"])
"""


def create_variable(path, dtype="f4", file_format="NETCDF4", **options):
    file = netCDF4.Dataset(path, "w", format=file_format)
    axes = [file.createDimension(*axis) for axis in zip("zyx", KELVIN.shape, strict=True)]
    return file, file.createVariable("t", dtype, axes, **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dtype": bool}, "only floats"),
        ({"dtype": [("lat", "f4"), ("lon", "f4")]}, "only floats"),
        ({"dtype": "f4", "shuffle": True}, "first|shuffle"),
    ],
)
def test_h5py_refuses_at_creation(tmp_path, options, message):
    with h5py.File(tmp_path / "data.h5", "w") as file:
        with pytest.raises(ValueError, match=message):
            file.create_dataset("x", (100,), **options, **shorthaul.hdf5_filter(abs=BOUND))
        assert "x" not in file


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dtype": "S1"}, "S1, not floats"),
        ({"compression": "zlib"}, "without zlib, shuffle"),
        ({"file_format": "NETCDF3_CLASSIC"}, "not NETCDF4"),
        ({"file_format": "NETCDF4_CLASSIC"}, "not NETCDF4"),
    ],
)
def test_netcdf4_refuses_at_once(tmp_path, options, message):
    file, variable = create_variable(tmp_path / "data.nc", **options)
    with file, pytest.raises(shorthaul.Error, match=message):
        shorthaul.set_netcdf_filter(variable, abs=BOUND)


def test_netcdf4_refuses_a_written_variable(tmp_path):
    file, variable = create_variable(tmp_path / "data.nc")
    variable[...] = KELVIN
    with file, pytest.raises(shorthaul.ArgumentError, match="t: NetCDF: "):
        shorthaul.set_netcdf_filter(variable, abs=BOUND)


@pytest.mark.parametrize("rewritable", [False, True])
@pytest.mark.parametrize("file_format", ["NETCDF3_CLASSIC", "NETCDF4"])
def test_a_file_of_the_command_can_be_rewritten(run, executable, tmp_path, file_format, rewritable):
    file, variable = create_variable(tmp_path / "in.nc", file_format=file_format)
    with file:
        variable[...] = KELVIN
    options = ["--abs", str(BOUND), "--preset", "small", *["--rewritable"] * rewritable]
    run(executable, "compress", "in.nc", "-o", "out.nc", *options)
    current = KELVIN.copy()
    for box, values in rewrites(current):
        with netCDF4.Dataset(tmp_path / "out.nc", "r+") as file:
            file["t"][box] = values
    with h5py.File(tmp_path / "out.nc") as file:
        assert holds(current, file["t"][...], BOUND)
        assert np.array_equal(file["t"][box], values) != rewritable


def test_compress_keeps_the_mask_of_a_variable(tmp_path):
    file, variable = create_variable(tmp_path / "data.nc", fill_value=MISSING)
    with file:
        variable[...] = with_gaps()
        assert keeps_gaps(shorthaul.decompress(shorthaul.compress(variable, abs=BOUND)))


@pytest.mark.parametrize(
    "order", list(map(", ".join, itertools.permutations(["shorthaul", "h5py", "netCDF4"])))
)
def test_any_import_order(python, tmp_path, monkeypatch, order):
    monkeypatch.delenv("HDF5_PLUGIN_PATH", raising=False)  # netCDF4 has set it in this process
    file, variable = create_variable(tmp_path / "data.nc")
    with file:
        shorthaul.set_netcdf_filter(variable, abs=BOUND)
        variable[...] = KELVIN
    output = python(f"import {order}" + READ_WITH_BOTH + USE_A_NETCDF4_PLUGIN)
    assert output == f"{KELVIN.shape} {KELVIN.shape}\nTrue\n"


def test_the_import_loads_no_container_library(python):
    loaded = python("import shorthaul, sys; print(*sys.modules)").split()
    assert {"h5py", "netCDF4", "numcodecs", "xarray", "zarr"}.isdisjoint(loaded)
