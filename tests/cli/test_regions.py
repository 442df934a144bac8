"""decompress --region."""

import io
from pathlib import Path

import numpy as np
import pytest
from command import smooth

REGIONS = {
    "2:9,5:,:-3": np.s_[2:9, 5:, :-3],
    "7": np.s_[7],
    "-1,:,3": np.s_[-1, :, 3],
    "1,2,3": np.s_[1, 2, 3],
    "-100:100, 4:2": np.s_[-100:100, 4:2],
}


@pytest.mark.parametrize("text", REGIONS)
@pytest.mark.parametrize(("dtype", "order"), [("<f4", "C"), (">f8", "F")])
def test_a_region_is_what_numpy_would_cut(shorthaul, text, dtype, order):
    array = np.asarray(smooth((20, 70, 60), dtype), order=order)
    stream = shorthaul.compress(array, "--lossless")
    part = np.load(io.BytesIO(shorthaul(f"decompress - -o - --region '{text}'", stream)))
    assert part.dtype == array.dtype
    assert np.array_equal(part, array[REGIONS[text]])


def test_a_region_larger_than_a_piece(shorthaul):
    array = (np.arange(3 * 18_000_000) // 1000).astype("f4").reshape(3, -1)
    np.save("in.npy", array)
    shorthaul("compress in.npy -o in.haul --lossless")
    shorthaul("decompress in.haul -o out.npy --region 1:,5:")
    assert np.array_equal(np.load("out.npy"), array[1:, 5:])


@pytest.mark.usefixtures("field")
@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--region 20", 1, "no place 20 on axis 0 of f32 20x30x40"),
        ("--region 1,2,3,4", 1, "4 axes"),
        ("--region 1:9:2", 2, "--region needs"),
        ("--region 1,,2", 2, "--region needs"),
        ("--region 99999999999999999999", 2, "--region needs"),
        ("--region 1 --device opencl", 2, "on the CPU"),
    ],
)
def test_wrong_regions(shorthaul, options, status, words):
    assert words in shorthaul.refuses(f"decompress in.haul -o out.npy {options}", status=status)


@pytest.mark.usefixtures("field")
def test_damage_is_reported(shorthaul):
    stream = bytearray(Path("in.haul").read_bytes())
    stream[len(stream) // 2] ^= 1
    Path("in.haul").write_bytes(stream)
    assert "in.haul: the stream is damaged" in shorthaul.refuses(
        "decompress in.haul -o o --region 1"
    )
