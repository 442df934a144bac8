"""The bound holds for every value, and the same input always gives the same bytes."""

from pathlib import Path

import numpy as np
import pytest
from awkward import awkward_arrays, holds
from command import npy_bytes, smooth

AWKWARD = awkward_arrays()
PLAIN = "echam_rh echam_t etopo5 fice lj_v lj_x meep_ez navy_u trinidad"
FILLS = {"ocean_t": -1e34, "levitus_s": -1e10, "pop_u": 9.96921e36}
FIELDS = [*PLAIN.split(), *FILLS]


def same_layout(a, b):
    return (a.dtype, a.shape, np.isfortran(a)) == (b.dtype, b.shape, np.isfortran(b))


def span(values):
    return np.longdouble(values.max()) - np.longdouble(values.min())


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_array_keeps_its_bound_and_is_then_stable(shorthaul, name):
    data, bound = AWKWARD[name]
    decoded = shorthaul.round_trip(data, f"--abs {bound}")
    assert same_layout(data, decoded)
    assert holds(data, decoded, bound)
    assert shorthaul.round_trip(decoded, f"--abs {bound}").tobytes() == decoded.tobytes()


@pytest.mark.parametrize("name", AWKWARD)
def test_lossless_restores_the_very_file(shorthaul, name):
    data = AWKWARD[name].data
    assert shorthaul("decompress - -o -", shorthaul.compress(data, "--lossless")) == npy_bytes(data)


@pytest.mark.parametrize("relative", [1e-2, 1e-3, 1e-4])
@pytest.mark.parametrize("name", FIELDS)
def test_field_keeps_a_relative_bound(shorthaul, fields, name, relative):
    data = np.load(fields / f"{name}.npy")
    missing = data == data.dtype.type(FILLS.get(name, np.nan))
    fill = f"--fill {FILLS[name]}" if name in FILLS else ""
    shorthaul(f"compress '{fields}/{name}.npy' -o out.haul --rel {relative} {fill}")
    shorthaul("decompress out.haul -o out.npy")
    decoded = np.load("out.npy")

    bound = shorthaul.report("info out.haul")["absolute_bound"]
    assert 0.999 < bound / (relative * span(data[~missing])) <= 1
    assert holds(data, decoded, bound)
    assert np.array_equal(decoded[missing], data[missing])
    assert Path("out.haul").stat().st_size < data.nbytes / 2


@pytest.mark.parametrize("name", FILLS)
def test_undeclared_fill_is_refused_by_rel_and_kept_by_abs(shorthaul, fields, name):
    path = fields / f"{name}.npy"
    message = shorthaul.refuses(f"compress '{path}' -o out.haul --rel 1e-3")
    assert f"{name}.npy" in message
    suggested = message.split("--fill ")[1].split()[0].rstrip(",.;:")
    assert np.float32(suggested) == np.float32(FILLS[name])
    data = np.load(path)
    assert holds(data, shorthaul.round_trip(data, "--abs 0.01"), 0.01)


@pytest.mark.parametrize("fill", [0, -1, 0.5])
def test_no_value_decodes_to_a_declared_fill(shorthaul, fill):
    data = np.linspace(-2, 2, 10_001, dtype="f4")
    data[::7] = fill
    decoded = shorthaul.round_trip(data, f"--abs 0.25 --fill {fill}")
    assert holds(data, decoded, 0.25)
    assert np.array_equal(decoded == fill, data == fill)


@pytest.mark.parametrize("options", ["--abs 0.01", "--rel 1e-4", "--lossless"])
@pytest.mark.parametrize("name", ["trinidad", "meep_ez"])
def test_threads_and_instruction_sets_give_the_same_bytes(shorthaul, fields, name, options):
    line = f"compress '{fields}/{name}.npy' -o - {options}"
    stream = shorthaul.using(SHORTHAUL_ISA="portable")(f"{line} --threads 1")
    decoded = shorthaul.using(SHORTHAUL_ISA="portable")("decompress - -o - --threads 1", stream)
    for threads, isa in enumerate(["portable", "avx2", "avx512", "avx512-gfni", "neon"], 2):
        variant = shorthaul.using(SHORTHAUL_ISA=isa)
        status, output, errors = variant.run(f"{line} --threads {threads}")
        if status != 0 and isa != "portable" and "SHORTHAUL_ISA" in errors:
            continue  # This processor lacks it.
        assert np.array_equal(bytearray(output), bytearray(stream)), isa
        again = variant(f"decompress - -o - --threads {threads}", stream)
        assert np.array_equal(bytearray(again), bytearray(decoded)), isa


def random_array(rng):
    rank = rng.integers(1, 6)
    shape = rng.integers(1, 2 + 300_000 ** (1 / rank), rank)
    dtype = np.dtype(rng.choice(["<f4", ">f4", "<f8", ">f8"]))
    scale = 10.0 ** rng.integers(-30, 30)
    noise = 10.0 ** rng.integers(-6, 2) * rng.standard_normal(shape)
    data = (scale * (smooth(shape, "f8") - rng.choice([0, 280]) + noise)).astype(dtype)
    limits = np.finfo(dtype)
    specials = [np.nan, np.inf, -np.inf, 0.0, -0.0, limits.max, limits.smallest_subnormal]
    for value in rng.choice(specials, rng.integers(3)):
        data[rng.random(shape) < 10.0 ** rng.integers(-4, 0)] = value
    return np.asarray(data, order=rng.choice(["C", "F"])), float(scale * 10 ** rng.uniform(-9, 2))


@pytest.mark.parametrize("seed", range(100))
def test_random_array(shorthaul, seed):
    data, bound = random_array(np.random.default_rng(seed))
    decoded = shorthaul.round_trip(data, f"--abs {bound} --threads {1 + seed % 3}")
    assert same_layout(data, decoded)
    assert holds(data, decoded, bound)
    assert np.array_equal(shorthaul.round_trip(decoded, f"--abs {bound}"), decoded, equal_nan=True)
    assert shorthaul.round_trip(data, "--lossless").tobytes() == data.tobytes()
