"""Arrays, and ways of writing them, that the tests of every container share."""

import numpy as np
import pytest
from awkward import awkward_arrays, holds

CASES = awkward_arrays()
KELVIN, BOUND = CASES["plain_f32"]
MISSING = -999.0  # near enough to the data to be rounded, were it not declared
STEPS = 10

every_case = pytest.mark.parametrize(("data", "bound"), CASES.values(), ids=CASES)


def with_gaps():
    data = KELVIN.copy()
    data[::3, ::5] = MISSING
    return data


def keeps_gaps(decoded):
    return holds(with_gaps(), decoded, BOUND) and np.array_equal(
        decoded == MISSING, with_gaps() == MISSING
    )


def ragged_chunks(shape):
    """Two chunks along each long axis, of which the second overhangs the edge."""
    return tuple(length // 2 + 1 for length in shape)


def flip_middle_bit(stream):
    damaged = bytearray(stream)
    damaged[len(damaged) // 2] ^= 1
    return damaged


def appends(length):
    """Consecutive slices that cover an axis."""
    ends = np.linspace(0, length, STEPS + 1).astype(int).tolist()
    return list(map(slice, ends, ends[1:]))


def rewrites(data):
    """Reverses the values in one box of `data` after another, and yields (box, values)."""
    rng = np.random.default_rng(0)
    for _ in range(STEPS if data.size else 0):
        starts = rng.integers(data.shape).tolist()
        box = tuple(
            slice(start, min(start + length // 3 + 1, length))
            for start, length in zip(starts, data.shape, strict=True)
        )
        data[box] = np.flip(data[box])
        yield box, data[box]
