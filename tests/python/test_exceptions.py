"""Wrong calls and damaged streams raise exceptions that say what is wrong."""

from types import SimpleNamespace

import numpy as np
import pytest
from samples import BOUND, KELVIN, MISSING, flip_middle_bit, with_gaps

import shorthaul

BLOB = shorthaul.compress(KELVIN, abs=BOUND)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "exactly one of abs=, rel=, pointwise=, psnr=, ratio= and lossless=True"),
        ({"abs": 1, "rel": 1}, "exactly one"),
        ({"abs": 0, "lossless": True}, "exactly one"),
        ({"abs": -1}, "the bound is -1"),
        ({"rel": np.nan}, "the bound is nan"),
        ({"abs": 1, "preset": "best"}, "no preset 'best'; choose from: fast"),
        ({"abs": 1, "fill": range(5)}, "5 fill values"),
        ({"abs": 1, "fill": 1e300}, "beyond the range of f32"),
        ({"abs": 1, "valid_range": 3}, r"not \(low, high\)"),
        ({"abs": 1, "valid_range": (2, 1)}, "valid range"),
        ({"abs": 1, "tile": (4, 0)}, "not one to three positive integers"),
        ({"abs": 1, "threads": -1}, "threads is -1"),
        ({"abs": 1, "threads": 10**6}, "past the limit"),
        ({"abs": 1, "out": bytearray(100)}, "there are only 100"),
        ({"abs": 1, "out": bytes(1 << 20)}, "read-only"),
        ({"abs": 1, "out": KELVIN[-1]}, "overlaps"),
    ],
)
def test_wrong_settings(arguments, message):
    with pytest.raises(ValueError, match=message) as caught:
        shorthaul.compress(KELVIN, **arguments)
    assert isinstance(caught.value, shorthaul.Error)


@pytest.mark.parametrize("dtype", ["bool", "float128", "datetime64[s]", "object"])
@pytest.mark.parametrize("make", [np.zeros, np.ma.masked_all])
def test_other_types_are_refused(make, dtype):
    with pytest.raises(TypeError, match=f"the values are {dtype[:7]}.*not floats"):
        shorthaul.compress(make(4, dtype), lossless=True)


def test_an_array_on_another_kind_of_gpu_is_refused():
    on_rocm = SimpleNamespace(__dlpack__=None, __dlpack_device__=lambda: (10, 0))
    with pytest.raises(shorthaul.ArgumentTypeError, match="neither host nor CUDA memory"):
        shorthaul.compress(on_rocm, lossless=True)


def test_a_mask_that_its_fill_cannot_keep_is_refused():
    masked = np.ma.masked_array(with_gaps(), KELVIN > 290, fill_value=MISSING)
    with pytest.raises(shorthaul.InputError, match="also occurs unmasked"):
        shorthaul.compress(masked, abs=BOUND)


@pytest.mark.parametrize(
    ("out", "message"),
    [
        (np.empty(KELVIN.size, np.float32), "but the result has"),
        (np.empty(KELVIN.shape[::-1], np.float32), "but the result has"),
        (np.empty(KELVIN.shape, np.float64), "but the result has"),
        (np.empty(KELVIN.shape, ">f4"), "but the result has"),
        (np.empty(KELVIN.shape, np.float32, "F"), "but the result has"),
        (np.empty_like(KELVIN)[::-1], "not contiguous"),
        (np.frombuffer(KELVIN.tobytes(), np.float32).reshape(KELVIN.shape), "read-only"),
        (np.ma.masked_all_like(KELVIN), "masked"),
        ([], "not list"),
    ],
)
def test_a_wrong_out(out, message):
    with pytest.raises(shorthaul.Error, match=message):
        shorthaul.decompress(BLOB, out=out)


def test_out_may_not_hold_the_stream():
    out = np.empty_like(KELVIN)
    stream = shorthaul.compress(KELVIN, abs=BOUND, out=out)
    with pytest.raises(shorthaul.ArgumentError, match="overlaps"):
        shorthaul.decompress(stream, out=out)


@pytest.mark.parametrize("blob", [flip_middle_bit(BLOB), BLOB[:-1], BLOB + b"x"], ids=len)
def test_damage_is_reported(blob):
    with pytest.raises(shorthaul.DamagedError):
        shorthaul.decompress(blob)


def test_what_is_no_stream():
    with pytest.raises(shorthaul.InputError, match="not a Shorthaul stream"):
        shorthaul.info(KELVIN)
    with pytest.raises(TypeError, match="blob must be a contiguous buffer"):
        shorthaul.decompress("wind.haul")
