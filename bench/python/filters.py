#!/usr/bin/env python3
"""Time the HDF5 filter through h5py, beside those of hdf5plugin: filters.py FIELDS

Chunks are whole rows, about 1 MiB of them, and the bound is 1e-3 of each field's range. A time
covers opening the file, in $TMPDIR, and closing it, but not a wait for the disk.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import h5py
import hdf5plugin
import numpy as np
from numpy.typing import NDArray

import shorthaul

FIELDS = ["etopo5", "trinidad", "meep_ez", "navy_u", "lj_x"]  # several chunks each, and no fills
CHUNK_SIZE = 1 << 20
ROUNDS = 5
# HDF5 fills its chunk cache with fresh pages, which costs a short write more than compressing does.
CACHE_SIZES = {"the default chunk cache": None, "a chunk cache of 1 MiB": 1 << 20}
FILTERS: dict[str, Callable[[float], Mapping[str, Any]]] = {
    "Shorthaul": lambda bound: shorthaul.hdf5_filter(abs=bound),
    "Shorthaul, lossless": lambda _: shorthaul.hdf5_filter(lossless=True),
    "no filter": lambda _: {},
    "Blosc2, lossless": lambda _: hdf5plugin.Blosc2("lz4", filters=hdf5plugin.Blosc2.BITSHUFFLE),
    "ZFP": lambda bound: hdf5plugin.Zfp(accuracy=bound),
    "SZ3": lambda bound: hdf5plugin.SZ3(absolute=bound),
}


def measure(
    path: Path, cache: int | None, values: NDArray[Any], options: Mapping[str, Any]
) -> list[float]:
    """The ratio, and the GB/s of writing and of reading."""
    rows = min(max(round(CHUNK_SIZE / values[0].nbytes), 1), len(values))
    path.unlink(missing_ok=True)
    start = time.perf_counter()
    with h5py.File(path, "w", rdcc_nbytes=cache) as file:
        file.create_dataset("x", data=values, chunks=(rows, *values.shape[1:]), **options)
    written = time.perf_counter()
    with h5py.File(path, rdcc_nbytes=cache) as file:
        file["x"][...]
    read = time.perf_counter()
    gigabytes = values.nbytes / 1e9
    ratio = values.nbytes / path.stat().st_size
    return [ratio, gigabytes / (written - start), gigabytes / (read - written)]


def race(path: Path, cache: int | None, values: NDArray[Any]) -> NDArray[np.float64]:
    """The best results of each of FILTERS, which take turns."""
    bound = 1e-3 * float(np.ptp(values))
    rounds = [
        [measure(path, cache, values, options(bound)) for options in FILTERS.values()]
        for _ in range(ROUNDS)
    ]
    return np.asarray(np.max(rounds, axis=0))


def show(title: str, results: NDArray[np.float64]) -> None:
    print(f"\n{title:20} {'ratio':>7} {'write':>7} {'read':>7}   Shorthaul's speed over it")
    for name, row in zip(FILTERS, results, strict=True):
        _, write, read = results[0] / row
        print(f"{name:20}", *(f"{value:7.2f}" for value in row), f"{write:7.1f}x {read:7.1f}x")


def main(fields: Path, path: Path) -> None:
    for label, cache in CACHE_SIZES.items():
        print(f"\n== h5py with {label}: GB/s (measured, best of {ROUNDS} rounds) ==")
        results = {name: race(path, cache, np.load(fields / f"{name}.npy")) for name in FIELDS}
        results["geometric mean"] = np.exp(np.log(list(results.values())).mean(axis=0))
        for title, table in results.items():
            show(title, table)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder) / "data.h5")
