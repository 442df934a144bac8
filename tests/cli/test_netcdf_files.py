"""Whole netCDF files: what is compressed, and that all else is kept."""

import os
import subprocess
from pathlib import Path

import netCDF4
import numpy as np
import pytest
from awkward import holds
from command import smooth

SHAPE = (6, 40, 50)
FORMATS = ["NETCDF3_CLASSIC", "NETCDF3_64BIT_OFFSET", "NETCDF3_64BIT_DATA", "NETCDF4"]


def header(path):
    """As the system's ncdump prints it, with no plugin, less the file's name."""
    environment = os.environ | {"HDF5_PLUGIN_PATH": "/nonexistent"}
    done = subprocess.run(["ncdump", "-h", path], capture_output=True, check=True, env=environment)
    return done.stdout.split(b"\n", 1)[1]


def stored_values(path):
    def walk(group):
        for variable in group.variables.values():
            yield f"{group.path}/{variable.name}".strip("/"), variable[...]
        for child in group.groups.values():
            yield from walk(child)

    with netCDF4.Dataset(path) as file:
        file.set_auto_maskandscale(False)
        file.set_auto_chartostring(False)
        return dict(walk(file))


def bounds(shorthaul, path):
    """Of the variables that are compressed."""
    rows = shorthaul.report(f"info {path}")["variables"]
    return {row["name"]: row["absolute_bound"] for row in rows if row["absolute_bound"] is not None}


def restored(shorthaul, options):
    shorthaul(f"compress in.nc -o small.nc -f {options}")
    shorthaul("decompress small.nc -o back.nc -f")
    return stored_values("back.nc")


def write_fields(kind="NETCDF4", **fields):
    """Each field is its values and its attributes."""
    with netCDF4.Dataset("in.nc", "w", format=kind) as file:
        file.title = "a run"
        for axis, length in zip(("record", "y", "x"), (None, *SHAPE[1:]), strict=True):
            file.createDimension(axis, length)
        for name, (values, attributes) in fields.items():
            axes = ("record", "y", "x")[3 - values.ndim :]
            variable = file.createVariable(
                name, values.dtype, axes, fill_value=attributes.pop("_FillValue", None)
            )
            variable.set_auto_maskandscale(False)
            variable.setncatts(attributes)
            variable[...] = values


def write_model_output(kind):
    field, plane = smooth(SHAPE), smooth(SHAPE[1:], "f8")
    write_fields(
        kind,
        heat=(field, {"coordinates": "across along", "units": "K"}),
        trace=(1e-9 * field.astype("f8"), {}),
        across=(plane, {"bounds": "corners"}),
        along=(plane, {}),
        corners=(plane, {}),
        nav_lat=(plane, {}),
        seen=(field, {"units": "seconds since 2000-01-01"}),
        counts=(field.astype("i4"), {}),
        x=(plane[0], {}),
        gain=(np.array(0.123), {}),
    )


@pytest.mark.parametrize("kind", FORMATS)
def test_only_data_is_compressed_and_each_against_its_own_range(shorthaul, kind):
    write_model_output(kind)
    before, after = stored_values("in.nc"), restored(shorthaul, "--rel 1e-3")
    assert header("in.nc") == header("small.nc") == header("back.nc")
    assert bounds(shorthaul, "small.nc").keys() == {"heat", "trace"}
    assert bounds(shorthaul, "back.nc") == {}
    for name, values in before.items():
        compressed = name in ("heat", "trace")
        assert holds(values, after[name], 1e-3 * np.ptp(values) * compressed), name
        assert np.array_equal(values, after[name]) != compressed


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--abs 0.5 --var trace:abs=1e-12", {"heat": 0.5, "trace": 1e-12}),
        ("--abs 0.5 --var /heat", {"heat": 0.5}),
        ("--var heat:lossless --var along:abs=2", {"heat": 0, "along": 2}),
    ],
)
def test_variables_can_be_chosen_and_given_their_own_bounds(shorthaul, options, expected):
    write_model_output("NETCDF4")
    before, after = stored_values("in.nc"), restored(shorthaul, options)
    assert bounds(shorthaul, "small.nc") == expected
    assert all(holds(before[name], after[name], expected.get(name, 0)) for name in before)


@pytest.mark.parametrize("kind", ["NETCDF3_CLASSIC", "NETCDF4"])
def test_missing_data_stays_missing_and_data_stays_valid(shorthaul, kind):
    share = np.clip((smooth(SHAPE) - 270) / 20, 0.0011, 0.9997)
    marked = share.copy()
    marked[:, :5], marked[:, 5:9], marked[:, 9] = -1.3, 0.52, 7.7
    limits = np.float32([0.001, 0.9999])
    write_fields(
        kind,
        marked=(marked, {"_FillValue": -1.3, "missing_value": np.float32([0.52, 7.7])}),
        limited=(marked, {"valid_range": limits}),
        floored=(share, {"valid_min": limits[0]}),
        scaled=(share, {"scale_factor": 100.0}),
    )
    after = restored(shorthaul, "--abs 0.03")
    with netCDF4.Dataset("in.nc") as original, netCDF4.Dataset("back.nc") as result:
        for name in original.variables:
            a, b = original[name][:], result[name][:]
            assert np.array_equal(np.ma.getmaskarray(a), np.ma.getmaskarray(b)), name
            assert 0 < np.abs(a - b).max() <= 0.03, name
    assert np.array_equal(after["limited"][:, :5], marked[:, :5])
    restored(shorthaul, "--rel 1e-2")
    assert bounds(shorthaul, "small.nc")["marked"] < 1e-2 > bounds(shorthaul, "small.nc")["limited"]


def test_an_undeclared_fill_does_not_set_the_range(shorthaul):
    values = smooth(SHAPE)
    values[0, 0] = 1e20
    write_fields(heat=(values, {}))
    status, _, remark = shorthaul.run("compress in.nc -o small.nc --rel 1e-3")
    assert status == 0
    assert "heat: 1e+20 lies far from all other values" in remark
    assert 0.03 < bounds(shorthaul, "small.nc")["heat"] <= 0.04


def test_more_fills_than_the_filter_holds_leave_a_variable_exact(shorthaul):
    write_fields(heat=(smooth(SHAPE), {"missing_value": np.arange(270, 276, dtype="f4")}))
    assert "kept exactly" in shorthaul.run("compress in.nc -o small.nc --abs 1")[2]
    assert bounds(shorthaul, "small.nc") == {"heat": 0}


def test_groups_types_and_unlimited_axes_are_kept(shorthaul):
    write_fields(heat=(smooth(SHAPE), {}), place=(smooth(SHAPE[1:]), {}))
    with netCDF4.Dataset("in.nc", "a") as file:
        group = file.createGroup("zeta/alpha")
        group.createDimension("more", None)
        group.setncattr_string("names", ["one", "två"])
        inner = group.createVariable("y", ">f8", ("more", "x"), endian="big", zlib=True)
        inner[:] = smooth((30, 50))
        inner.coordinates = "../../place"
        pair = file.createCompoundType(np.dtype([("a", "i2"), ("b", "f8")]), "pair")
        group.createVariable("pairs", pair, "x")[:] = np.ones(50, pair.dtype)
        kind = file.createEnumType("u1", "kind", {"sea": 0, "land": 1})
        file.createVariable("kinds", kind, "x", fill_value=0)[:] = np.ones(50, "u1")
        file.createVariable("words", str, "x")[3] = "word"
    before, after = stored_values("in.nc"), restored(shorthaul, "--abs 0.1")
    assert header("in.nc") == header("small.nc") == header("back.nc")
    compressed = bounds(shorthaul, "small.nc")
    assert compressed.keys() == {"heat", "zeta/alpha/y"}
    for name, values in before.items():
        same = holds if name in compressed else lambda a, b, _: np.array_equal(a, b)
        assert same(values, after[name], 0.1), name


def test_one_variable_can_become_a_stream(shorthaul):
    write_model_output("NETCDF3_CLASSIC")
    shorthaul("compress in.nc --var heat --rel 1e-3 -o heat.haul")
    assert holds(smooth(SHAPE), shorthaul.decompress(Path("heat.haul").read_bytes()), 0.04)


def test_compare_reports_each_variable_and_draws_one(shorthaul):
    write_model_output("NETCDF3_CLASSIC")
    before, after = stored_values("in.nc"), restored(shorthaul, "--abs 0.1 --var heat")
    report = shorthaul.report("compare in.nc small.nc --plot heat.png")
    rows = {row["name"]: row for row in report["variables"]}
    error = after["heat"].astype("f8") - before["heat"]
    assert rows.keys() == before.keys()
    assert rows["heat"]["max_error"] == np.abs(error).max()
    assert rows["heat"]["psnr_db"] == pytest.approx(
        20 * np.log10(np.ptp(before["heat"]) / np.sqrt(np.mean(error**2)))
    )
    assert rows["heat"]["ratio"] > 5
    assert rows["counts"]["max_error"] == 0
    assert all(row["within_bound"] for row in rows.values())
    assert Path("heat.png").read_bytes().startswith(b"\x89PNG")
    (unbounded,) = shorthaul.report("compare in.nc back.nc --var heat")["variables"]
    assert not unbounded["within_bound"]
    assert b"psnr db" in shorthaul("compare in.nc small.nc").splitlines()[0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "compress in.nc -o out.nc --abs 1 --var cold",
            "no variable 'cold'; it has across, along,",
        ),
        ("compare in.nc in.nc --var cold", "no variable 'cold'; it has across, along,"),
        ("compress in.nc -o out.nc --abs 1 --var gain", "it is a single value"),
        ("compress in.nc -o link.nc --abs 1 --force", "is the input"),
        ("compare cut.nc in.nc --plot link.nc --force", "is the input"),
        ("compress cut.nc -o out.nc --abs 1", "truncated"),
        ("decompress in.nc -o out.npy", "only another such file"),
    ],
)
@pytest.mark.parametrize("kind", ["NETCDF3_CLASSIC", "NETCDF4"])
def test_refusals(shorthaul, kind, line, words):
    write_model_output(kind)
    original = Path("in.nc").read_bytes()
    Path("link.nc").symlink_to("in.nc")
    Path("cut.nc").write_bytes(original[:-4])
    assert words in shorthaul.refuses(line)
    assert Path("in.nc").read_bytes() == original


def packaged_files():
    listed = subprocess.run(
        ["dpkg", "-L", "ferret-datasets", "libncarg-data"], capture_output=True, text=True
    )
    return [path for path in map(Path, listed.stdout.split()) if path.suffix in (".nc", ".cdf")]


@pytest.mark.usefixtures("fields")  # which installs the packages
@pytest.mark.filterwarnings("ignore:WARNING:UserWarning", "ignore::RuntimeWarning")
@pytest.mark.parametrize("path", packaged_files(), ids=lambda path: path.name)
def test_a_real_file_keeps_its_metadata_and_its_bounds(shorthaul, path):
    assert shorthaul.run(f"compress {path} -o small.nc --rel 1e-3")[0] == 0
    shorthaul("decompress small.nc -o back.nc")
    assert header(path) == header("small.nc") == header("back.nc")
    limits, before, after = (
        bounds(shorthaul, "small.nc"),
        stored_values(path),
        stored_values("back.nc"),
    )
    with netCDF4.Dataset(path) as original, netCDF4.Dataset("back.nc") as result:
        for name, values in before.items():
            if not limits.get(name):
                assert values.tobytes() == after[name].tobytes(), name
                continue
            mask = np.ma.getmaskarray(original[name][:])
            assert np.array_equal(mask, np.ma.getmaskarray(result[name][:])), name
            assert limits[name] <= 1e-3 * np.ptp(values[~mask & np.isfinite(values)].astype("f8"))
            assert holds(values, after[name], limits[name]), name
