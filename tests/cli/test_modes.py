"""Pointwise bounds, targets, presets and tiles, for arrays and for whole files."""

import h5py
import numpy as np
import pytest
from awkward import holds_pointwise, wide_range
from command import smooth

every_preset = pytest.mark.parametrize("preset", ["fast", "small"])


def rough(shape):
    return smooth(shape) + np.random.default_rng(0).normal(0, 0.1, shape).astype("f4")


def write_file(data, **layout):
    with h5py.File("in.h5", "w") as file:
        file.create_dataset("x", data=data, **layout)


def compared(shorthaul, options):
    shorthaul(f"compress in.h5 -fo small.h5 {options}")
    return shorthaul.report("compare in.h5 small.h5")["variables"][0]


@every_preset
def test_pointwise(shorthaul, preset):
    data = wide_range()
    np.save("in.npy", data)
    stream = shorthaul.compress(data, f"--pointwise 0.01 --preset {preset}")
    assert holds_pointwise(data, shorthaul.decompress(stream), 0.01)
    info = shorthaul.report("info -", stream)
    assert (info["mode"], info["pointwise_bound"], info["preset"]) == ("pointwise", 0.01, preset)
    write_file(data)
    in_file = compared(shorthaul, f"--var x:pointwise=0.01 --preset {preset}")
    for report in [shorthaul.report("compare in.npy -", stream), in_file]:
        assert report["within_bound"]
        assert 0.005 < report["max_pointwise_error"] <= report["pointwise_bound"] == 0.01

    data[0, 0, 0] = 1.02 * data[0, 0, 0]
    np.save("in.npy", data)
    assert not shorthaul.report("compare in.npy -", stream)["within_bound"]


@every_preset
@pytest.mark.parametrize(
    ("mode", "key", "target"), [("psnr", "psnr_db", 60), ("ratio", "ratio", 8)]
)
def test_a_target_is_met(shorthaul, preset, mode, key, target):
    data = rough((31, 50, 70))
    data[::4, :9] = -999
    np.save("in.npy", data)
    options = f"--{mode} {target} --preset {preset}"
    stream = shorthaul.compress(data, f"{options} --fill -999")
    assert shorthaul.report("info -", stream)["mode"] == mode
    write_file(data, fillvalue=-999)
    shorthaul(f"compress in.h5 -o x.haul --var x {options}")
    for report in [
        shorthaul.report("compare in.npy -", stream),
        shorthaul.report("compare in.npy x.haul"),
        compared(shorthaul, options),
        compared(shorthaul, f"{options} --tile 10x16x32"),
    ]:
        assert report["within_bound"]
        assert target <= report[key] < 1.15 * target


def test_a_target_for_an_array_that_is_not_held_in_memory(shorthaul):
    np.lib.format.open_memmap("in.npy", "w+", "f4", (1100, 256, 256))[500:510] = rough(
        (10, 256, 256)
    )
    shorthaul("compress in.npy -o out.haul --psnr 80")
    assert 80 <= shorthaul.report("compare in.npy out.haul")["psnr_db"] < 86


def test_a_ratio_out_of_reach_is_refused(shorthaul):
    write_file(rough((10, 20, 30)))
    np.save("in.npy", rough((10, 20, 30)))
    for name in ["in.h5", "in.npy"]:
        assert "ratio" in shorthaul.refuses(f"compress {name} -o out --ratio 1e6")


@every_preset
def test_tile(shorthaul, preset):
    stream = shorthaul.compress(smooth(), f"--abs 1 --preset {preset} --tile 30x40")
    assert shorthaul.report("info -", stream)["tile_shape"] == [1, 30, 40]
    write_file(smooth((3, 20, 1, 30, 40)))
    assert compared(shorthaul, f"--abs 1 --preset {preset} --tile 4x99x8")["within_bound"]
    with h5py.File("small.h5") as file:
        assert file["x"].chunks == (1, 4, 1, 30, 8)


@pytest.mark.parametrize(
    ("shape", "layout", "chunks"),
    [
        ((64, 256, 512), {}, (32, 128, 256)),
        ((64, 256, 512), {"chunks": (1, 256, 512)}, (32, 128, 256)),
        ((64, 256, 512), {"chunks": (1, 256, 512), "fletcher32": True}, (8, 256, 512)),
        ((64, 8, 64, 64), {}, (32, 8, 64, 64)),
    ],
)
def test_small_makes_thick_chunks(shorthaul, shape, layout, chunks):
    write_file(np.zeros(shape, "f4"), **layout)
    shorthaul("compress in.h5 -o small.h5 --abs 1 --preset small")
    with h5py.File("small.h5") as file:
        assert file["x"].chunks == chunks


@pytest.mark.parametrize(
    ("options", "rewritable"),
    [("--preset fast", True), ("--preset small", False), ("--preset small --rewritable", True)],
)
def test_info_says_whether_a_variable_is_rewritable(shorthaul, options, rewritable):
    write_file(smooth())
    shorthaul(f"compress in.h5 -o small.h5 --abs 0.1 {options}")
    assert shorthaul.report("info small.h5")["variables"][0]["rewritable"] == rewritable


def test_repacking_with_the_same_bound_adds_no_error(shorthaul):
    write_file(rough((20, 30, 40)))
    shorthaul("compress in.h5 -o fast.h5 --abs 0.1")
    shorthaul("compress fast.h5 -o small.h5 --abs 0.1 --preset small")
    assert shorthaul.report("compare fast.h5 small.h5")["variables"][0]["max_error"] == 0


@pytest.mark.parametrize("first", ["--abs 0.2", "--abs 0.1 --preset small"])
def test_errors_that_add_up_get_a_remark(shorthaul, first):
    write_file(smooth())
    shorthaul(f"compress in.h5 -o once.h5 {first}")
    status, _, remarks = shorthaul.run("compress once.h5 -o twice.h5 --abs 0.1")
    assert status == 0
    assert "the new error adds to that" in remarks


def test_a_region_of_a_whole_file_is_refused_by_name(shorthaul):
    write_file(smooth())
    assert "--region" in shorthaul.refuses("decompress in.h5 -o out.npy --region 1")
