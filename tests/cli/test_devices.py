"""--device, on whichever OpenCL device comes first: PoCL where there is no GPU."""

from pathlib import Path

import netCDF4
import numpy as np
import pytest
from awkward import awkward_arrays
from command import smooth

CASES = awkward_arrays()


def check_like_the_cpu(shorthaul, data, options):
    """The streams are equal, so each side also decodes the other's."""
    stream = shorthaul.compress(data, f"{options} --device opencl")
    assert stream == shorthaul.compress(data, f"{options} --device cpu")
    decoded = shorthaul("decompress - -o - --device opencl:0", stream)
    assert decoded == shorthaul("decompress - -o -", stream)


@pytest.mark.parametrize(("data", "bound"), CASES.values(), ids=CASES)
def test_awkward_arrays(shorthaul, data, bound):
    check_like_the_cpu(shorthaul, data, f"--abs {bound}")


@pytest.mark.parametrize("options", ["--rel 1e-3 --fill -1e34", "--lossless"])
def test_a_real_field(shorthaul, fields, options):
    check_like_the_cpu(shorthaul, np.load(fields / "ocean_t.npy"), options)


def test_a_netcdf_file(shorthaul):
    with netCDF4.Dataset("in.nc", "w") as file:
        axes = [file.createDimension(*axis) for axis in zip("zyx", smooth().shape, strict=True)]
        file.createVariable("t", "f4", axes)[...] = smooth()
    shorthaul("compress in.nc -o cpu.nc --rel 1e-3")
    shorthaul("compress in.nc -o device.nc --rel 1e-3 --device opencl")
    assert shorthaul("compare in.nc device.nc --json") == shorthaul("compare in.nc cpu.nc --json")

    status, _, remark = shorthaul.run("decompress device.nc -o back.nc --device opencl")
    assert status == 0
    assert "on the CPU" in remark


@pytest.mark.usefixtures("field")
def test_damage_is_reported_as_on_the_cpu(shorthaul):
    stream = Path("in.haul").read_bytes()
    middle = len(stream) // 2
    altered = stream[:middle] + bytes([stream[middle] ^ 1]) + stream[middle + 1 :]
    for damaged in altered, stream[:middle]:
        message = shorthaul.refuses("decompress - -o out.npy --device opencl", damaged)
        assert message == shorthaul.refuses("decompress - -o out.npy", damaged)


@pytest.mark.usefixtures("field")
@pytest.mark.parametrize("line", ["compress in.npy --abs 1", "decompress in.haul"])
@pytest.mark.parametrize("backend", ["cuda", "opencl"])
def test_a_missing_device_is_named(shorthaul, line, backend):
    assert backend in shorthaul.refuses(f"{line} -o out --device {backend}:99").lower()
