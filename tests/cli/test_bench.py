"""bench tells users what compress would do with their data."""

from pathlib import Path

import h5py
import numpy as np
import pytest
from command import npy_bytes, smooth

ONE_TRIAL = "--preset fast --abs 0.01"


def png_size(path):
    content = Path(path).read_bytes()
    assert content.startswith(b"\x89PNG")
    return np.frombuffer(content[16:24], ">u4").tolist()


def test_figures_are_those_of_compress_and_compare(shorthaul, field):
    report = shorthaul.report("bench in.npy")
    assert (report["shape"], report["sampled"]) == ([20, 30, 40], False)
    assert [row["preset"] for row in report["results"]] == ["fast"] * 6 + ["small"] * 6
    for row in report["results"][2::3]:
        bound = "--lossless" if row["mode"] == "lossless" else f"--rel {row['bound']}"
        stream = shorthaul.compress(field, f"{bound} --preset {row['preset']}")
        expected = shorthaul.report("compare in.npy -", stream)
        for key in ["ratio", "absolute_bound", "max_error", "psnr_db"]:
            assert row[key] == pytest.approx(expected[key])
        assert min(row["compress_gb_per_s"], row["decompress_gb_per_s"]) > 0


@pytest.mark.usefixtures("field")
def test_table(shorthaul):
    lines = shorthaul(f"bench in.npy {ONE_TRIAL} --lossless").decode().splitlines()
    assert lines[0].split()[:4] == ["preset", "mode", "bound", "ratio"]
    assert [line.split()[:2] for line in lines[1:3]] == [["fast", "abs"], ["fast", "lossless"]]


@pytest.mark.parametrize("data", [smooth(), np.ones(100, "f4")], ids=["smooth", "constant"])
@pytest.mark.parametrize("bounds", ["", "--abs 0.1", "--lossless"])
def test_plot(shorthaul, data, bounds):
    shorthaul(f"bench - --plot out.png {bounds}", npy_bytes(data))
    assert png_size("out.png") == [1200, 800]


def test_raw_values_in_fortran_order(shorthaul):
    data = np.asfortranarray(smooth(dtype=">f8"))
    layout = "--type f64 --shape 20x30x40 --fortran-order --big-endian"
    (row,) = shorthaul.report(f"bench - {layout} {ONE_TRIAL}", data.tobytes("F"))["results"]
    assert row["ratio"] == data.nbytes / len(shorthaul.compress(data, ONE_TRIAL))


def test_a_container_gives_its_largest_data_variable_with_its_fill(shorthaul):
    data = smooth()
    data[::2, 3] = 1e20
    with h5py.File("in.h5", "w") as file:
        file["time"], file["minor"] = np.zeros(data.size * 2), data[:5]
        file.create_dataset("main", data=data, fillvalue=1e20)
    report = shorthaul.report("bench in.h5 --rel 1e-3")
    assert report["name"] == "main"
    assert report["results"][0]["absolute_bound"] < 0.1
    assert shorthaul.report(f"bench in.h5 --var minor {ONE_TRIAL}")["shape"] == [5, 30, 40]
    assert "it has main, minor, time" in shorthaul.refuses("bench in.h5 --var other")


def test_a_huge_file_is_sampled_from_all_over(shorthaul):
    shape = (1024, 4096, 4096)
    np.lib.format.open_memmap("holes.npy", "w+", "f4", shape)
    assert shorthaul.peak_memory(f"bench holes.npy {ONE_TRIAL}") < 300e6
    ramp = np.broadcast_to(np.arange(200, dtype="f4")[:, None, None], (200, 300, 400))
    np.save("ramp.npy", ramp)
    with h5py.File("ramp.h5", "w") as file:
        file["ramp"] = ramp
    for name in ["ramp.npy", "ramp.h5"]:
        report = shorthaul.report(f"bench {name} --preset fast --rel 1e-3")
        assert report["sampled"]
        assert 48 << 20 < report["measured_bytes"] <= 64 << 20
        assert report["results"][0]["absolute_bound"] > 0.18


@pytest.mark.usefixtures("field")
def test_refusals(shorthaul):
    assert "a Shorthaul stream, not original data" in shorthaul.refuses("bench in.haul")
    assert "no values" in shorthaul.refuses("bench -", npy_bytes(np.zeros((0, 3))))
    assert "only" in shorthaul.refuses("bench -", Path("in.npy").read_bytes()[:-4])
    assert "--type and --shape" in shorthaul.refuses("bench -", b"text")
    with h5py.File("in.h5", "w") as file:
        file["counts"] = np.arange(5000)
    assert "name a variable with --var" in shorthaul.refuses("bench in.h5 --plot out.png")
