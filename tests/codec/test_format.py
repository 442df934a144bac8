"""docs/format.md is true: a decoder that follows it reads what Shorthaul writes."""

import ctypes
import io
import subprocess

import numpy as np
import pytest
import reference

RANDOM = np.random.default_rng(0)


def waves(*shape):
    axes = (np.sin(np.linspace(1, 6, length)) for length in shape)
    return 20 * np.prod(np.meshgrid(*axes, indexing="ij"), axis=0)


def with_specials(array):
    array = array.copy()
    array[array < -15] = 1e20
    array.flat[::501] = np.resize([np.nan, np.inf, -np.inf], array.flat[::501].size)
    return array


def points(count):
    return np.array([3, -700, 90000]) * (30 + waves(count)[:, None])


def any_bits(count, dtype):
    return np.frombuffer(RANDOM.bytes(count * np.dtype(dtype).itemsize), dtype)


# Each case is an array and its options, with what the decoder must meet in the stream.
CASES = {
    "stored": (any_bits(500, "<f8"), "--lossless", {"payload 00"}),
    "folded": ((280 + waves(50, 70)).astype("<f4"), "--lossless", {"payload 38", "sign first"}),
    "signs": (RANDOM.normal(size=3000).astype("<f4").astype("<f8"), "--lossless", {"sign last"}),
    "whole numbers": (np.arange(5000, 8000, dtype="<f4"), "--lossless", {"shifted"}),
    "deduped": (RANDOM.normal(size=573).repeat(7), "--lossless", {"payload 3C"}),
    "transposed": (points(1000).ravel()[:-1], "--lossless", {"payload 3A"}),
    "both": (RANDOM.permuted(points(20).repeat(70, 0), axis=0), "--lossless", {"payload 3E"}),
    "no lags": (RANDOM.normal(size=3000), "--abs 0.01", {"0 lags"}),
    "constant": (np.full(70000, 273.15, "<f4"), "--abs 0.01", {"codes of 2"}),
    "two axes": (waves(70, 1100).astype("<f4"), "--abs 0.001", {"codes of 2", "2 lags"}),
    "three axes": (waves(11, 30, 70), "--abs 1e-7", {"codes of 4", "3 lags"}),
    "f32 codes": (waves(50, 70).astype("<f4"), "--abs 0.00006103515625", {"codes of 4"}),
    "long codes": (waves(50, 70), "--abs 9.094947017729282e-13", {"codes of 8"}),
    "masked": (
        with_specials(waves(50, 70)).astype("<f4"),
        "--abs 0.01",
        {"codes of 2 with patches"},
    ),
    "fills": (with_specials(waves(50, 70)), "--rel 1e-8 --fill 1e20", {"codes of 4 with patches"}),
    "long patches": (with_specials(waves(50, 70)), "--abs 1e-12", {"codes of 8 with patches"}),
    "five axes": (waves(3, 5, 1, 9, 1100).astype("<f4"), "--abs 0.01", set()),
    "fortran": (np.asfortranarray(waves(1100, 9, 11)), "--abs 0.01", set()),
    "big-endian": (with_specials(waves(50, 70)).astype(">f4"), "--abs 0.01", set()),
    "big-endian, stored": (any_bits(500, ">f4"), "--lossless", {"payload 00"}),
    "one value": (np.array(2.5), "--abs 0.01", set()),
    "empty": (np.empty((3, 0, 2), "<f4"), "--lossless", set()),
}


WIDEN, REBASE, SHORTEN, LOGARITHM = (f"map {number}" for number in range(32, 36))
ROUGH = with_specials(waves(50, 70))
LEVELS = np.clip(1800 * waves(50, 70), -32768, 32767)

CARRIED_CASES = {
    "bytes": ((128 + 6 * waves(50, 70)).astype("u1"), "--lossless", {WIDEN}),
    "saturating": (LEVELS.astype(">i2"), "--abs 40", {WIDEN}),
    "integer fills": (LEVELS.astype("<i4"), "--abs 2 --fill 32767", {WIDEN, "exceptions"}),
    "times": (LEVELS.astype("<i8") - 17 * 10**17, "--abs 3", {REBASE}),
    "vast": (((20 + waves(50, 70)) * 4.6e17).astype("<u8"), "--abs 1e15", {WIDEN}),
    "hashes": (any_bits(500, "<u8"), "--lossless", {"carried, stored"}),
    "halves": ((waves(50, 70) ** 7 / 2e4).astype("<f2"), "--lossless", {SHORTEN}),
    "rounded halves": (np.clip(ROUGH, None, 65504).astype("<f2"), "--abs 0.004", {"exceptions"}),
    "leading bits": (LEVELS.astype("<i2"), "--pointwise 0.01", {SHORTEN}),
    "complex": ((waves(50, 70) * (1 - 2j)).astype(">c8"), "--abs 0.01", {"codes of 2"}),
    "pointwise": (ROUGH.astype("<f4"), "--pointwise 1e-3", {LOGARITHM, "exceptions"}),
    "tight pointwise": (ROUGH.astype("<f4"), "--pointwise 1e-5", {LOGARITHM}),
    "complex pointwise": (np.exp(waves(50, 70) * (1 + 1j)), "--pointwise 1e-6", {LOGARITHM}),
}


def npy_bytes(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def convert(executable, command, data, options=""):
    arguments = [executable, command, "-", "-o", "-", *options.split()]
    return subprocess.run(arguments, input=data, stdout=subprocess.PIPE, check=True).stdout


@pytest.mark.parametrize("name", CASES | CARRIED_CASES)
def test_stream_decodes_as_the_page_says(executable, name):
    array, options, features = (CASES | CARRIED_CASES)[name]
    stream = convert(executable, "compress", npy_bytes(array), options)
    reader = reference.Reader(stream)
    assert npy_bytes(reference.stream(reader)) == convert(executable, "decompress", stream)
    assert features <= reader.features


@pytest.fixture(scope="module")
def frame_of(build):
    """No command writes frames, so this calls the library."""
    library = ctypes.CDLL(next(build.glob("lib*/libshorthaul.so")))
    codec = ctypes.c_void_p()
    assert library.haul_codec_create(1, ctypes.byref(codec), None) == 0

    def compress(message, type_number):
        frame = ctypes.create_string_buffer(2 * len(message) + 64)
        size, capacity = ctypes.c_size_t(len(message)), ctypes.c_size_t(len(frame))
        written = ctypes.c_size_t()
        arguments = (codec, type_number, message, size, frame, capacity, ctypes.byref(written))
        assert library.haul_message_compress(*arguments, None) == 0
        return frame.raw[: written.value]

    yield compress
    library.haul_codec_destroy(codec)


@pytest.mark.parametrize("name", CASES)
def test_frame_decodes_as_the_page_says(frame_of, name):
    array = CASES[name][0]
    message = array.tobytes() + b"end"
    frame = frame_of(message, array.itemsize // 4)
    assert reference.frame(reference.Reader(frame)) == message
