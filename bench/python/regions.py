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
# Each array, and a tile to try beside the default ones.
SHAPES = {
    "etopo5": ((16384, 16384), None),
    "echam_t": ((1024, 512, 512), (8, 64, 64)),
    "meep_ez": ((512, 512, 512), (8, 64, 64)),
    "navy_u": ((25600, 73, 144), (128, 8, 32)),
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


def race(name: str, array: NDArray[Any], preset: str, tile: tuple[int, ...] | None) -> None:
    blob = shorthaul.compress(array, rel=1e-3, preset=preset, tile=tile)
    decoded = np.ones_like(array)
    whole = min(seconds(blob, decoded, None) for _ in range(3))
    box = [round(length * SHARE ** (1 / array.ndim)) for length in array.shape]
    slab = [round(len(array) * SHARE), *array.shape[1:]]
    shares = []
    for part in (slab, box):
        out = np.ones(part, array.dtype)
        draw = partial(place, array.shape, part, np.random.default_rng(0))
        shares.append(statistics.median(seconds(blob, out, draw()) for _ in range(ROUNDS)) / whole)
    shapes = ("x".join(map(str, shape)) for shape in (array.shape, shorthaul.info(blob).tile))
    print(f"{name:8} {preset:6}", *(f"{shape:>14}" for shape in shapes), end="")
    print(
        f" {array.nbytes / len(blob):8.2f} {1e3 * whole:8.1f}",
        *(f"{100 * share:8.2f}" for share in shares),
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"\n== regions (measured, median of {ROUNDS}) ==\n")
    print(
        f"{'array':>30} {'tile':>14}",
        *(f"{title:>8}" for title in ("ratio", "all, ms", "slab, %", "box, %")),
    )
    for field, (wanted, narrow) in SHAPES.items():
        large = repeat(np.load(Path(sys.argv[1], f"{field}.npy")), wanted)
        for chosen in ("fast", "small"):
            for given in (None, narrow) if narrow else (None,):
                race(field, large, chosen, given)
