"""Half floats, complex numbers and integers, through every command."""

import h5py
import netCDF4
import numpy as np
import pytest
from awkward import TYPES, holds, typed_field, widened
from command import npy_bytes

BOUND = 3


@pytest.mark.parametrize("name", TYPES)
def test_npy_comes_back_byte_for_byte(shorthaul, name):
    data = np.asfortranarray(typed_field(TYPES[name]))
    stream = shorthaul.compress(data, "--lossless")
    assert shorthaul("decompress - -o -", stream) == npy_bytes(data)
    assert shorthaul.report("info -", stream)["type"] == name


@pytest.mark.parametrize("preset", ["fast", "small"])
@pytest.mark.parametrize("name", TYPES)
def test_raw_values_regions_and_compare(shorthaul, name, preset):
    data = typed_field(TYPES[name])
    data.byteswap().tofile("in.raw")
    layout = f"--type {name} --shape 12x20x30 --big-endian"
    shorthaul(f"compress in.raw {layout} -o in.haul --abs {BOUND} --preset {preset}")
    shorthaul(f"decompress in.haul -o out.{name}")
    decoded = np.fromfile(f"out.{name}", data.dtype).byteswap().reshape(data.shape)
    assert holds(data, decoded, BOUND)
    region = shorthaul("decompress in.haul -o - --format raw --region 3,5:9")
    assert region == decoded[3, 5:9].byteswap().tobytes()

    report = shorthaul.report("compare in.raw in.haul")
    errors = np.abs(widened(data) - widened(decoded))
    assert report["within_bound"]
    assert 0 < report["max_error"] == pytest.approx(float(errors.max()))
    assert report["rms_error"] == pytest.approx(float(np.sqrt(np.mean(errors**2))))


def test_compare_tells_large_integers_apart(shorthaul):
    np.save("a.npy", np.array([2**63 - 1, -(2**63)]))
    assert shorthaul.report("compare a.npy -", npy_bytes(np.load("a.npy") ^ 1))["max_error"] == 1


def test_compare_knows_every_half_float(shorthaul):
    halves = np.arange(2**16, dtype="u2").view("f2")
    np.save("a.npy", halves)
    report = shorthaul.report("compare a.npy -", npy_bytes(halves.astype("f4")))
    assert (report["max_error"], report["nonfinite_mismatches"]) == (0, 0)


def test_a_fill_is_rounded_to_the_type(shorthaul):
    data = typed_field(TYPES["f16"])
    data[::2, 3] = -999.9
    np.save("in.npy", data)
    report = shorthaul.report(
        "compare in.npy -", shorthaul.compress(data, "--rel 0.01 --fill -999.9")
    )
    assert report["within_bound"]
    assert report["range"] == pytest.approx(100, abs=0.1)


def test_integers_in_a_file_are_exact_unless_named(shorthaul):
    fields = {name: typed_field(dtype) for name, dtype in TYPES.items() if name != "bf16"}
    fields["swapped"] = typed_field(np.dtype(">c8"))
    with h5py.File("in.h5", "w") as file:
        file.update(fields)
    shorthaul(
        f"compress in.h5 -o small.h5 --abs {BOUND} --var i16:abs={BOUND} --var u64:abs={BOUND}"
    )
    shorthaul("decompress small.h5 -o back.h5")
    with h5py.File("back.h5") as file:
        assert all(holds(data, file[name][:], BOUND) for name, data in fields.items())
        changed = {name for name, data in fields.items() if (file[name][:] != data).any()}
    assert changed == {"f16", "c64", "c128", "swapped", "i16", "u64"}
    rows = shorthaul.report("compare in.h5 small.h5")["variables"]
    assert {row["name"] for row in rows if row["max_error"] > 0} == changed
    assert all(row["within_bound"] for row in rows)


@pytest.mark.parametrize("kind", ["NETCDF3_64BIT_DATA", "NETCDF4"])
@pytest.mark.parametrize("dtype", ["i2", "u4", "i8"])
@pytest.mark.parametrize("fill", [None, 77])
def test_integers_keep_their_mask(shorthaul, kind, dtype, fill):
    data = np.arange(6000).reshape(60, 100) % 70
    with netCDF4.Dataset("in.nc", "w", format=kind) as file:
        axes = [file.createDimension(*axis) for axis in zip("yx", data.shape, strict=True)]
        file.createVariable("n", dtype, axes, fill_value=fill)[:] = np.ma.masked_less(data, 9)
    shorthaul("compress in.nc -o small.nc --var n:abs=10")
    shorthaul("decompress small.nc -o back.nc")
    with netCDF4.Dataset("back.nc") as file:
        decoded = file["n"][:]
    assert np.array_equal(decoded.mask, data < 9)
    assert 0 < np.abs(decoded.astype(int) - data).max() <= 10


def test_integers_that_readers_take_for_unsigned_stay_exact(shorthaul):
    with h5py.File("in.h5", "w") as file:
        file["n"] = np.arange(6000).astype("i1")
        file["n"].attrs["_Unsigned"] = "true"
    status, _, remark = shorthaul.run("compress in.h5 -o small.h5 --var n:abs=5")
    assert (status, "_Unsigned" in remark) == (0, True)
    assert shorthaul.report("compare in.h5 small.h5")["variables"][0]["max_error"] == 0
