#!/usr/bin/env python3
"""Time reading 1% of a 1 GiB array, beside decoding it all: regions.py FIELDS

Each region has the proportions of its array, or is a slab of its slowest axis. Regions lie at
random places, so their tiles are not in the cache. All output goes to memory already touched.
"""

import statistics
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import shorthaul

SHARE = 0.01
ROUNDS = 9
SHAPES = {
    "etopo5": (16384, 16384),
    "echam_t": (1024, 512, 512),
    "meep_ez": (512, 512, 512),
    "navy_u": (25600, 73, 144),
}


def repeat(values: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """Mirrored, so that the field stays smooth."""
    values = values[tuple(map(slice, shape))]
    padding = [(0, wanted - length) for wanted, length in zip(shape, values.shape, strict=True)]
    return np.pad(values, padding, "symmetric")


def seconds(blob: bytes, out: NDArray[Any], region: tuple[slice, ...] | None) -> float:
    start = time.perf_counter()
    shorthaul.decompress(blob, region=region, out=out)
    return time.perf_counter() - start


def place(
    shape: tuple[int, ...], part: list[int], random: np.random.Generator
) -> tuple[slice, ...]:
    starts = random.integers(np.subtract(shape, part) + 1)
    return tuple(slice(start, start + count) for start, count in zip(starts, part, strict=True))


def race(name: str, array: NDArray[Any]) -> None:
    blob = shorthaul.compress(array, rel=1e-3)
    whole = min(seconds(blob, array, None) for _ in range(3))
    box = [round(length * SHARE ** (1 / array.ndim)) for length in array.shape]
    slab = [round(len(array) * SHARE), *array.shape[1:]]
    for part in (box, slab):
        out = np.ones(part, array.dtype)
        draw = partial(place, array.shape, part, np.random.default_rng(0))
        share = statistics.median(seconds(blob, out, draw()) for _ in range(ROUNDS)) / whole
        shapes = " of ".join("x".join(map(str, shape)) for shape in (part, array.shape))
        print(f"{name:8} {shapes:32} {1e3 * whole:8.1f} {100 * share:8.2f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(
        f"\n== regions (measured, median of {ROUNDS}) ==\n\n{'':41} {'all, ms':>8} {'part, %':>8}"
    )
    for field, wanted in SHAPES.items():
        race(field, repeat(np.load(Path(sys.argv[1], f"{field}.npy")), wanted))
