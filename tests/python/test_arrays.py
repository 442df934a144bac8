"""compress, decompress and info on arrays of every layout."""

import subprocess
import tracemalloc

import numpy as np
import pytest
from awkward import holds, holds_pointwise, wide_range
from samples import BOUND, KELVIN, MISSING, every_case, keeps_gaps, with_gaps

import shorthaul


class Foreign:
    """An array of another library, which offers only DLPack."""

    def __init__(self, array):
        self.__dlpack__ = array.__dlpack__
        self.__dlpack_device__ = array.__dlpack_device__


def round_trip(array, **settings):
    return shorthaul.decompress(shorthaul.compress(array, **settings))


@every_case
def test_the_bound_holds(data, bound):
    assert holds(data, round_trip(data, abs=bound), bound)


@every_case
def test_lossless_keeps_bits_type_and_order(data, bound):
    decoded = round_trip(data, lossless=True)
    assert (decoded.dtype, decoded.flags.fnc) == (data.dtype, data.flags.fnc)
    assert decoded.tobytes() == data.tobytes()


def test_the_stream_is_that_of_the_command(executable, tmp_path):
    np.save(tmp_path / "in.npy", KELVIN)
    command = [executable, "compress", "in.npy", "-o", "out.haul", "--rel", "1e-3"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert shorthaul.compress(KELVIN, rel=1e-3, threads=2) == (tmp_path / "out.haul").read_bytes()


@pytest.mark.parametrize(
    "array",
    [
        KELVIN[::2, :, ::-1],
        KELVIN.transpose(1, 0, 2),
        np.broadcast_to(KELVIN[0, 0], (5, 64)),
        np.frombuffer(b"x" + KELVIN.tobytes(), np.float32, offset=1),
        KELVIN.astype(">f8").view(np.recarray),
        np.float64(1.5),
        [[1.0, 2.0], [3.0, 4.0]],
    ],
    ids=["strided", "permuted", "broadcast", "unaligned", "subclass", "scalar", "list"],
)
def test_other_layouts(array):
    assert np.array_equal(round_trip(array, lossless=True), array)


@pytest.mark.parametrize(
    "array",
    [KELVIN, np.asfortranarray(KELVIN), KELVIN.astype(">f4"), Foreign(KELVIN), Foreign(KELVIN.T)],
    ids=["c", "fortran", "big-endian", "dlpack", "dlpack-fortran"],
)
def test_a_contiguous_array_is_not_copied(array):
    out = bytearray(shorthaul.compress_bound(array))
    tracemalloc.start()
    shorthaul.compress(array, abs=BOUND, out=out)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < KELVIN.nbytes / 10


def test_an_array_too_large_for_the_scratch():
    array = np.resize(KELVIN, 20 << 20)
    assert np.array_equal(round_trip(array, lossless=True), array)


def test_compress_returns_the_start_of_out():
    out = np.empty(shorthaul.compress_bound(KELVIN), np.uint8)
    stream = shorthaul.compress(KELVIN, abs=BOUND, out=out)
    assert stream == out[: len(stream)].tobytes() == shorthaul.compress(KELVIN, abs=BOUND)


@pytest.mark.parametrize("wrap", [np.asarray, Foreign])
def test_decompress_fills_out(wrap):
    values = np.zeros_like(KELVIN)
    out = wrap(values)
    assert shorthaul.decompress(shorthaul.compress(KELVIN, lossless=True), out=out) is out
    assert np.array_equal(values, KELVIN)


@pytest.mark.parametrize("preset", ["fast", "small"])
def test_other_modes(preset):
    assert holds_pointwise(
        wide_range(), round_trip(wide_range(), pointwise=0.01, preset=preset), 0.01
    )
    errors = round_trip(KELVIN, psnr=50, preset=preset) - KELVIN.astype(float)
    assert 50 <= 20 * np.log10(np.ptp(KELVIN) / np.sqrt(np.mean(errors**2))) < 52
    assert 6 <= KELVIN.nbytes / len(shorthaul.compress(KELVIN, ratio=6, preset=preset)) < 7


def test_rewritable_and_tile():
    settings = {"abs": BOUND, "preset": "small", "rewritable": True}
    blob = shorthaul.compress(KELVIN, **settings, tile=(24, 64))
    info, decoded = shorthaul.info(blob), shorthaul.decompress(blob)
    assert (info.preset, info.tile) == ("small", (1, 24, 64))
    assert np.array_equal(round_trip(decoded, **settings), decoded)


def test_fills_come_back_exactly():
    assert keeps_gaps(round_trip(with_gaps(), abs=BOUND, fill=[1e20, np.float32(MISSING)]))


def test_no_value_is_rounded_out_of_the_valid_range():
    fractions = np.linspace(0, 1, 1000)
    assert round_trip(fractions, abs=0.3).max() > 1
    assert round_trip(fractions, abs=0.3, valid_range=(None, 1)).max() <= 1


@pytest.mark.parametrize("marker", [MISSING, 1e20])
def test_a_mask_becomes_a_fill(marker):
    masked = np.ma.masked_array(KELVIN, KELVIN > 290, fill_value=marker)
    blob = shorthaul.compress(masked, rel=1e-3)
    info = shorthaul.info(blob)
    decoded = np.ma.masked_equal(shorthaul.decompress(blob), info.fills[0])
    assert np.array_equal(decoded.mask, masked.mask)
    assert info.absolute_bound == pytest.approx(1e-3 * np.ptp(masked.compressed()))


def test_info():
    array = np.asfortranarray(KELVIN.astype(">f8"))
    info = shorthaul.info(shorthaul.compress(array, abs=0.5, fill=-1, valid_range=(0, None)))
    assert (info.shape, info.dtype, info.order) == (array.shape, array.dtype, "F")
    assert (info.mode, info.bound, info.preset, info.absolute_bound) == ("abs", 0.5, "fast", 0.5)
    assert (info.fills, info.valid_range) == ((-1,), (0, np.inf))
    assert "quantize" in info.stages
