"""Whole HDF5 files, with the features that netCDF does not use."""

import os
import resource
from pathlib import Path

import h5py
import netCDF4
import numpy as np
import pytest
from awkward import awkward_arrays, holds
from command import smooth

FIELD = smooth()


def restored(shorthaul, options="--abs 0.01"):
    shorthaul(f"compress in.h5 -o small.h5 {options}")
    shorthaul("decompress small.h5 -o back.h5")
    return h5py.File("back.h5")


def test_links_references_and_attributes_are_kept(shorthaul):
    with h5py.File("in.h5", "w", userblock_size=512, track_order=True) as file:
        field = file.create_dataset("z/field", data=FIELD, maxshape=(None, 30, 40))
        file["again"], file["z/loop"] = field, file
        file["soft"], file["far"] = h5py.SoftLink("/z/field"), h5py.ExternalLink("absent.h5", "/a")
        file["type"] = np.dtype([("a", "i1"), ("b", h5py.ref_dtype)])
        file.create_dataset("pairs", (2,), file["type"])[1] = (7, field.ref)
        file.create_dataset("regions", (2,), h5py.regionref_dtype)[0] = field.regionref[1, :2, :3]
        file["depth"] = np.linspace(0, 1, 2000)
        file["depth"].make_scale("depth")
        field.dims[0].attach_scale(file["depth"])
        file.create_dataset("counts", data=np.arange(5000), compression="lzf")
        file["nothing"], file["half"] = h5py.Empty("f4"), np.ones(5000, "f2")
        file.attrs.update(b="två", a=np.arange(20000.0), c=h5py.Empty("i4"), d=field.ref)
    with Path("in.h5").open("r+b") as raw:
        raw.write(b"MATLAB")
    with restored(shorthaul) as file, h5py.File("in.h5") as original:
        field = file["z/field"]
        assert list(file) == list(original)
        assert holds(FIELD, field[:], 0.01)
        assert field.id.get_create_plist().get_nfilters() == 0
        assert field.maxshape == (None, 30, 40)
        assert field == file["again"] == file[file["pairs"][1]["b"]] == file[file.attrs["d"]]
        assert file["z/loop"] == file["/"]
        assert file.get("soft", getlink=True).path == "/z/field"
        assert file.get("far", getlink=True).filename == "absent.h5"
        assert field[file["regions"][0]].shape == (1, 2, 3)
        assert not file["regions"][1]
        assert np.array_equal(field.dims[0]["depth"], original["depth"])
        assert np.array_equal(file["counts"], np.arange(5000))
        assert file["counts"].compression == "lzf"
        assert list(file.attrs) == ["b", "a", "c", "d"]
        assert (file.attrs["b"], file.attrs["a"][-1]) == ("två", 19999)
    assert Path("back.h5").read_bytes().startswith(b"MATLAB")


def test_awkward_arrays_keep_their_bounds(shorthaul):
    cases = awkward_arrays()
    with h5py.File("in.h5", "w") as file:
        for name, case in cases.items():
            file[name] = case.data
    options = " ".join(f"--var {name}:abs={case.bound}" for name, case in cases.items())
    with restored(shorthaul, options) as file:
        for name, case in cases.items():
            assert file[name].dtype == case.data.dtype
            assert holds(case.data, file[name][:], case.bound), name


def test_unwritten_chunks_cost_nothing_and_edges_hold_the_fill(shorthaul):
    with h5py.File("in.h5", "w") as file:
        options = {"chunks": (1000, 1000), "maxshape": (None, None), "fillvalue": -7.7}
        file.create_dataset("field", (100_500, 100_500), "f4", **options)[-20:, -30:] = FIELD[
            ..., 0
        ]
    restored(shorthaul, "--rel 1e-3").close()
    with h5py.File("back.h5", "r+") as file:
        field = file["field"]
        assert field.id.get_num_chunks() == 1
        assert holds(FIELD[..., 0], field[-20:, -30:], 0.04)
        field.resize(100_600, axis=0)
        assert np.all(field[-100:, -30:] == np.float32(-7.7))


def test_a_large_variable_needs_little_memory(shorthaul):
    with h5py.File("in.h5", "w") as file:
        file["field"] = np.resize(FIELD, (400, 400, 500))
    assert shorthaul.peak_memory("compress in.h5 -o small.h5 --rel 1e-3") < 200e6


@pytest.mark.parametrize(
    "line", ["decompress small.h5 -o back.h5", "info small.h5", "compare in.h5 small.h5"]
)
def test_a_damaged_chunk_is_reported(shorthaul, line):
    with h5py.File("in.h5", "w") as file:
        file["field"] = FIELD
    shorthaul("compress in.h5 -o small.h5 --abs 0.01")
    data = bytearray(Path("small.h5").read_bytes())
    data[data.index(b"\x89HAUL") + 500] ^= 1
    Path("small.h5").write_bytes(data)
    assert "small.h5: field: the stream is damaged" in shorthaul.refuses(line)


@pytest.mark.parametrize("kind", ["NETCDF3_CLASSIC", "NETCDF4"])
@pytest.mark.parametrize("room", [100, 3000, 20_000, 60_000])
def test_a_full_disk_leaves_nothing(shorthaul, kind, room):
    with netCDF4.Dataset("in.nc", "w", format=kind) as file:
        file.createDimension("x", FIELD.size)
        file.createVariable("field", "f4", "x")[:] = FIELD.ravel()
        file.createVariable("count", "i2", "x")[:] = 1
    message = shorthaul.refuses(
        "compress in.nc -o out.nc --lossless",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert "File too large" in message


def test_containers_need_files(shorthaul):
    with h5py.File("in.h5", "w") as file:
        file["field"] = FIELD
    assert "named file" in shorthaul.refuses("info -", Path("in.h5").read_bytes()[:4000])
    assert "not a regular file" in shorthaul.refuses("compress in.h5 -o - --abs 1", status=2)


def test_a_picture_does_not_depend_on_how_the_values_are_stored(shorthaul):
    original = smooth((3, 700, 600))
    for name, values, chunks in (("a", original, (2, 90, 70)), ("b", original.round(), None)):
        Path(name).mkdir()
        with Path(name, "field").open("wb") as file:
            np.save(file, values)
        with h5py.File(f"{name}.h5", "w") as file:
            file.create_dataset("field", data=values, chunks=chunks)
    shorthaul("compare a/field b/field --plot arrays.png")
    shorthaul("compare a.h5 b.h5 --plot files.png")
    shorthaul("compare a.h5 a.h5 --plot same.png")
    arrays, files, same = (Path(f"{name}.png").read_bytes() for name in ("arrays", "files", "same"))
    assert arrays == files != same


@pytest.fixture(params=["link", "virtual", "storage"])
def neighbour(shorthaul, request):
    """A file that in.h5 refers to."""
    with h5py.File("part.h5", "w") as file:
        file.create_dataset("field", data=FIELD, maxshape=(None, 30, 40))
    with h5py.File("in.h5", "w") as file:
        file["own"] = FIELD
        if request.param == "link":
            file["far"] = h5py.ExternalLink("part.h5", "field")
        elif request.param == "storage":
            file.create_dataset("far", (1000,), "f4", external="part.h5")
        else:
            shapes = {"shape": FIELD.shape, "maxshape": (None, 30, 40)}
            everything = slice(h5py.h5s.UNLIMITED)
            layout = h5py.VirtualLayout(dtype="f4", **shapes)
            layout[everything] = h5py.VirtualSource("part.h5", "field", **shapes)[everything]
            file.create_virtual_dataset("far", layout)
    return Path("part.h5")


def test_a_file_referred_to_is_not_written(shorthaul, neighbour):
    os.utime(neighbour, (0, 0))
    with restored(shorthaul) as file, h5py.File("in.h5") as original:
        assert file["far"][:].tobytes() == original["far"][:].tobytes()
    for line in ("compress in.h5 --abs 1", "decompress small.h5"):
        assert "part.h5 holds part of" in shorthaul.refuses(f"{line} -o part.h5 --force")
    assert neighbour.stat().st_mtime == 0


@pytest.mark.usefixtures("neighbour")
@pytest.mark.parametrize("line", ["compress in.h5 --abs 1", "decompress in.h5"])
def test_a_file_left_behind_is_remarked_on(shorthaul, line):
    Path("away").mkdir()
    status, _, errors = shorthaul.run(f"{line} -o away/out.h5")
    assert status == 0
    assert "away/out.h5 refers to part.h5" in errors


def test_the_axes_and_angles_of_a_scan_stay_exact(shorthaul):
    exact = ["exchange/theta", "exchange/y", "entry/energy", "entry/x", "old/q", "rotation_angle"]
    exact += ["sample/height"]
    ramp = np.linspace(0.1, 180, 1500)
    with h5py.File("in.h5", "w") as file:
        file.update(dict.fromkeys([*exact, "entry/counts"], ramp))
        file["exchange/data"] = file["theta"] = FIELD
        file["exchange/data"].attrs["axes"] = "theta:y:x"
        file["entry"].attrs["axes"] = ["x", ".", "energy"]
        file["old"].attrs["axes"] = np.array([b"q", b"longer"])
        file["sample/height"].attrs["transformation_type"] = "translation"
    with restored(shorthaul, "--abs 5") as file:
        assert [name for name in exact if not np.array_equal(file[name], ramp)] == []
        assert not np.array_equal(file["entry/counts"], ramp)
        assert not np.array_equal(file["theta"], FIELD)


def test_text_is_copied_without_its_filter_but_data_needs_it(shorthaul):
    arrays = {"names": np.full(999, b"abc"), "log": np.ones(999, [("a", "S4", 2), ("b", "i4")])}
    with h5py.File("in.h5", "w") as file:
        for name, array in arrays.items():
            file.create_dataset(name, data=array, compression="lzf")
    with restored(shorthaul) as file:
        assert all(np.array_equal(file[name], array) for name, array in arrays.items())
    with h5py.File("in.h5", "w") as file:
        file.create_dataset("field", data=FIELD.round(), compression="lzf")
    bare = shorthaul.using(HDF5_PLUGIN_PATH=".")
    assert "HDF5_PLUGIN_PATH" in bare.refuses("compress in.h5 -o out.h5 --abs 1")


@pytest.mark.parametrize("dtype", ["f4", "i4"])
@pytest.mark.parametrize(
    ("side", "version", "limits"),
    [(10**7, "earliest", (None, None)), (1000, "v110", (1000, None)), (1000, "v110", None)],
)
def test_a_few_chunks_among_many_are_found(shorthaul, dtype, side, version, limits):
    places = [(0, 70), (40, 999), (500, 3), (side - 1, side - 1)]
    with h5py.File("in.h5", "w", libver=(version, "v110")) as file:
        field = file.create_dataset("field", (side, side), dtype, chunks=(32, 32), maxshape=limits)
        for place in places:
            field[place] = 7
    with restored(shorthaul, "--lossless") as file:
        assert [file["field"][place] for place in places] == [7] * len(places)
        assert file["field"].id.get_num_chunks() == len(places)
