"""The pages on the format are true: a decoder that follows them reads what Shorthaul writes."""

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


def noisy(*shape):
    return waves(*shape) + RANDOM.normal(scale=0.05, size=shape)


def ripples(rows, columns):
    phases = np.add.outer(0.8 * np.arange(rows), 0.9 * np.arange(columns))
    return np.sin(phases) * noisy(rows, columns)


def with_spikes(array):
    """Jumps of every size, for every token."""
    array = array.copy()
    count = array.flat[::41].size
    array.flat[::41] += RANDOM.choice([-1, 1], count) * np.geomspace(0.01, 300, count)
    return array


def with_land(array):
    """Coasts that move a little from plane to plane, and repeat after three planes."""
    planes, rows, columns = array.shape
    heights = RANDOM.normal(size=(rows, columns))
    levels = 1 + np.arange(planes)[:, None, None] % 3 / 20
    return np.where(heights > levels, 1e20, array)


def packed_by_plane(array):
    """Each plane has a step and an offset of its own, as in GRIB."""
    planes = np.arange(len(array))[:, None, None]
    return np.rint(8 * array) / 2.0 ** (3 + planes) + np.float32(100 + np.pi * planes)


def without_low_bits(array, count):
    return (array.view(f"<u{array.itemsize}") >> count << count).view(array.dtype)


def passes(*axes):
    return {f"axis {axis}, {length}" for axis in axes for length in ("even", "odd")}


FINE = {"fine quantum", "not rewritable"}
WEIGHTS = {"fitted weights", "standard weights"}
TOKENS = {f"token {token}{shift}" for token in range(12) for shift in ("", ", shifted")}
WITH_ZEROS = np.where(abs(waves(50, 70)) < 0.1, np.copysign(0, waves(50, 70)), waves(50, 70) ** 5)

SMALL_CASES = {
    "one axis": (noisy(5003).astype("<f4"), "--abs 0.01", FINE | WEIGHTS | passes(2)),
    "two axes": (noisy(75, 131).astype("<f4"), "--abs 0.01", FINE | WEIGHTS | passes(1, 2)),
    "three axes": (noisy(19, 22, 37), "--abs 0.01", FINE | WEIGHTS | passes(0, 1, 2)),
    "tiles": (noisy(9, 50, 70), "--abs 0.01 --tile 5x32x48", FINE),
    "spikes": (with_spikes(noisy(90, 200)), "--abs 0.01", TOKENS),
    "turned rows": (noisy(31, 31, 3).astype("<f4"), "--abs 0.05", {"columns from axis 1"}),
    "turned planes": (with_specials(noisy(301, 5, 7)), "--abs 0.05", {"columns from axis 0"}),
    "grid": (
        noisy(75, 131).astype("<f4"),
        "--abs 0.03125 --rewritable",
        {"rewritable", "whole quantum", "step 0.0625"},
    ),
    "short tails": (
        noisy(50, 70).astype("<f4"),
        "--abs 3e-6 --rewritable",
        {"lattice of float32 with tails"},
    ),
    "long tails": (with_specials(waves(50, 70)), "--abs 1e-9", {"lattice of float64 with tails"}),
    "multiples": (np.rint(10 * noisy(75, 131)) * 0.1, "--lossless", {"step 0.1"}),
    "offset": (
        (np.rint(8 * noisy(75, 131)) / 8 + np.float32(100.3)).astype("<f4"),
        "--lossless",
        {"step 0.125 with an offset"},
    ),
    # Heads that differ by nearly 2^22 make a guess depend on the order of its sums.
    "large heads": (ripples(150, 170).astype("<f4"), "--lossless", WEIGHTS | {"floating float32"}),
    "floating f32": (WITH_ZEROS.astype("<f4"), "--lossless", {"floating float32"}),
    "floating f64": (with_specials(WITH_ZEROS), "--lossless", {"floating float64", "mask back 0"}),
    "zero bits": (
        without_low_bits(noisy(50, 70).astype("<f4"), 6),
        "--lossless",
        {"floating float32 with zero bits"},
    ),
    "land": (
        with_land(noisy(7, 30, 53)).astype("<f4"),
        "--abs 0.01 --fill 1e20",
        {"mask back 0", "mask back 1", "mask back 3"},
    ),
    "planes": (packed_by_plane(noisy(3, 64, 70)).astype("<f4"), "--lossless", {"payload C0"}),
    "low words in blocks": (
        without_low_bits(waves(3, 2400, 5), 4),
        "--lossless",
        {"floating float64", "payload 80"},
    ),
    "big-endian": (with_specials(noisy(50, 70)).astype(">f4"), "--abs 0.01", {"mask back 0"}),
    "integers": ((60 * noisy(50, 70)).astype(">i2"), "--lossless", {WIDEN, "step 1.0"}),
    "pointwise": (with_specials(noisy(75, 131)), "--pointwise 1e-3", {LOGARITHM, "exceptions"}),
    "complex": ((noisy(50, 70) * (1 - 2j)).astype("<c8"), "--abs 0.01", FINE),
}

# Tiles that interpolation does not suit.
UNSUITED_CASES = {
    "blocks": (RANDOM.normal(size=(9, 70, 11)).repeat(7, axis=2), "--lossless", {"payload 80"}),
    "stored": (any_bits(40000, "<f4"), "--lossless", {"payload 00"}),
    "short axes": (waves(15, 15, 15), "--abs 0.01", {"payload 31"}),
}


def npy_bytes(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def convert(executable, command, data, options=""):
    arguments = [executable, command, "-", "-o", "-", *options.split()]
    return subprocess.run(arguments, input=data, stdout=subprocess.PIPE, check=True).stdout


def check_stream(executable, array, options, features):
    stream = convert(executable, "compress", npy_bytes(array), options)
    reader = reference.Reader(stream)
    assert npy_bytes(reference.stream(reader)) == convert(executable, "decompress", stream)
    assert features <= reader.features


@pytest.mark.parametrize("name", CASES | CARRIED_CASES)
def test_stream_decodes_as_the_page_says(executable, name):
    check_stream(executable, *(CASES | CARRIED_CASES)[name])


@pytest.mark.parametrize("name", SMALL_CASES)
def test_interpolated_stream_decodes_as_the_page_says(executable, name):
    array, options, features = SMALL_CASES[name]
    check_stream(executable, array, f"--preset small {options}", features | {"payload 40"})


@pytest.mark.parametrize("name", UNSUITED_CASES)
def test_other_stream_of_small_decodes_as_the_page_says(executable, name):
    array, options, features = UNSUITED_CASES[name]
    check_stream(executable, array, f"--preset small {options}", features)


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
