"""decompress(region=...)."""

import numpy as np
import pytest
from samples import KELVIN

import shorthaul


@pytest.mark.parametrize(
    "region",
    [
        np.s_[3],
        np.s_[2:9, 5:, :-3],
        np.s_[..., -1],
        np.s_[1, ..., 2, 3],
        np.s_[9:2],
        (),
        np.int8(4),
    ],
    ids=str,
)
@pytest.mark.parametrize("array", [KELVIN, np.asfortranarray(KELVIN, ">f8")], ids=["c", "fortran"])
def test_a_region_is_what_numpy_would_cut(array, region):
    part = shorthaul.decompress(shorthaul.compress(array, lossless=True), region=region)
    assert part.dtype == array.dtype
    assert np.array_equal(part, array[region])


def test_a_mapped_file_into_out(tmp_path):
    (tmp_path / "a.haul").write_bytes(shorthaul.compress(KELVIN, lossless=True))
    out = np.empty_like(KELVIN[:, 7])
    blob = np.memmap(tmp_path / "a.haul", mode="r")
    assert shorthaul.decompress(blob, region=np.s_[:, 7], out=out, threads=2) is out
    assert np.array_equal(out, KELVIN[:, 7])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"region": np.s_[::2]}, "no step"),
        ({"region": np.s_[..., 1, ...]}, "one ..."),
        ({"region": [1, 2]}, "not \\[1, 2\\]"),
        ({"region": 1000}, "no place 1000"),
        ({"region": (0, 0, 0, 0)}, "4 axes"),
        ({"region": 1, "out": np.empty(5, "f4")}, "out has the shape"),
        ({"region": 1, "device": "opencl"}, "on the CPU"),
    ],
)
def test_wrong_regions(options, words):
    with pytest.raises(ValueError, match=words):
        shorthaul.decompress(shorthaul.compress(KELVIN, abs=1), **options)
