#!/usr/bin/env python3
"""Time the Python calls beside the C calls, from 4 KiB to 1 GiB: calls.py BUILD FIELD.npy

The arrays are the field, cut or repeated, and the bound is 1e-3 of its range. Both sides use the
same buffers and take turns.
"""

import ctypes
import sys
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import shorthaul

SIZES = {
    "4 KiB": 1 << 12,
    "64 KiB": 1 << 16,
    "1 MiB": 1 << 20,
    "16 MiB": 1 << 24,
    "256 MiB": 1 << 28,
    "1 GiB": 1 << 30,
}
BYTES_A_ROUND = 1 << 25  # short rounds, so that some escape the machine's other work
COLUMNS = ["compress: C", "out=", "new bytes", "decompress: C", "out=", "new array"]


class Library:
    """The loops of calls.c."""

    def __init__(self, build: Path) -> None:
        self.functions = ctypes.CDLL(str(build / "lib" / "libbench-calls.so"))
        self.codec = ctypes.c_void_p()
        if self.functions.haul_codec_create(1, ctypes.byref(self.codec), None) != 0:
            sys.exit("cannot create a codec")

    def timer(self, name: str, *arguments: NDArray[Any] | int) -> Callable[[int], float]:
        function = self.functions[name]
        function.restype = ctypes.c_bool
        words = [ctypes.c_size_t(a if isinstance(a, int) else a.ctypes.data) for a in arguments]

        def seconds(repeats: int) -> float:
            start = timeit.default_timer()
            if not function(self.codec, ctypes.c_size_t(repeats), *words):
                sys.exit(f"{name} failed")
            return timeit.default_timer() - start

        return seconds


def measure(library: Library, values: NDArray[Any], bound: float) -> NDArray[np.float64]:
    """The microseconds of one call, for each of COLUMNS."""
    blob = np.frombuffer(shorthaul.compress(values, abs=bound), np.uint8)
    stream, decoded = np.ones(shorthaul.compress_bound(values), np.uint8), np.ones_like(values)
    timers = [
        library.timer("repeat_compress", blob, blob.size, values, stream, stream.size),
        timeit.Timer(lambda: shorthaul.compress(values, abs=bound, out=stream)).timeit,
        timeit.Timer(lambda: shorthaul.compress(values, abs=bound)).timeit,
        library.timer("repeat_decompress", blob, blob.size, decoded, decoded.nbytes),
        timeit.Timer(lambda: shorthaul.decompress(blob, out=decoded)).timeit,
        timeit.Timer(lambda: shorthaul.decompress(blob)).timeit,
    ]
    repeats = max(BYTES_A_ROUND // values.nbytes, 1)
    rounds = 100 if repeats > 1 else 5
    seconds = np.array([[timer(repeats) for timer in timers] for _ in range(rounds)])
    return np.asarray(seconds.min(axis=0) / repeats * 1e6)


def main(build: Path, path: Path) -> None:
    library, field = Library(build), np.load(path)
    bound = 1e-3 * float(np.ptp(field))
    middle = np.roll(field.ravel(), field.size // 2)  # the edge of a field is often constant
    print(f"\n== Python calls: {path.stem}, microseconds (measured, best of several rounds) ==\n")
    print(f"{'':8}", *(f"{column:>13}" for column in COLUMNS))
    for label, size in SIZES.items():
        times = measure(library, np.resize(middle, size // field.itemsize), bound)
        cells = [
            cell
            for in_c, *in_python in times.reshape(2, 3)
            for cell in (f"{in_c:13.2f}", *(f"{time - in_c:+13.2f}" for time in in_python))
        ]
        print(f"{label:8}", *cells)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
