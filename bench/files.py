#!/usr/bin/env python3
"""Time the commands on 1 GiB files, beside cp and nccopy: files.py SHORTHAUL FIELD.npy

The files repeat the field and lie in $TMPDIR, which needs 3.3 GiB. Commands take turns, the
input is in the page cache, and neither cp nor shorthaul waits for the disk.
"""

import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import netCDF4
import numpy as np

SIZE = 1 << 30
ROUNDS = 5


def write_large_file(field: Path, path: Path) -> float:
    """Returns the range of the values."""
    values = np.load(field)
    rows = math.ceil(SIZE / values[0].nbytes)
    np.save(path, np.resize(values, (rows, *values.shape[1:])))
    return float(np.ptp(values))


def measure(line: str, shorthaul: Path, folder: Path) -> tuple[float, int]:
    """Seconds, and the peak of resident memory in KiB."""
    program, *arguments = line.split()
    command = ["time", "--format=%M", str(shorthaul) if program == "shorthaul" else program]
    (folder / "out").unlink(missing_ok=True)
    start = time.perf_counter()
    done = subprocess.run(command + arguments, cwd=folder, capture_output=True, check=True)
    return time.perf_counter() - start, int(done.stderr)


def write_netcdf_file(array: Path, path: Path) -> None:
    values = np.load(array, mmap_mode="r")
    with netCDF4.Dataset(path, "w") as file:
        axes = [file.createDimension(f"axis{n}", length) for n, length in enumerate(values.shape)]
        file.createVariable("field", values.dtype, axes)[:] = values


def race(shorthaul: Path, field: Path, folder: Path) -> None:
    bound = f"{1e-3 * write_large_file(field, folder / 'in.npy'):g}"
    measure(f"shorthaul compress in.npy -o in.haul --abs {bound}", shorthaul, folder)
    write_netcdf_file(folder / "in.npy", folder / "in.nc")
    measure(f"shorthaul compress in.nc -o small.nc --abs {bound}", shorthaul, folder)
    subprocess.run(["sync", "in.npy", "in.haul", "in.nc", "small.nc"], cwd=folder, check=True)
    lines = [
        "cp --reflink=never in.npy out",
        f"shorthaul compress in.npy -o out --abs {bound}",
        f"shorthaul compress in.npy -o out --abs {bound} --threads 1",
        "shorthaul compress in.npy -o out --rel 1e-3",
        "shorthaul compress in.npy -o out --lossless",
        "shorthaul decompress in.haul -o out",
        "shorthaul info in.haul",
        "shorthaul compare in.npy in.haul",
        "nccopy in.nc out",
        f"shorthaul compress in.nc -o out --abs {bound}",
        "shorthaul compress in.nc -o out --rel 1e-3",
        "shorthaul decompress small.nc -o out",
        "shorthaul compare in.nc small.nc",
    ]
    rounds = [{line: measure(line, shorthaul, folder) for line in lines} for _ in range(ROUNDS)]
    best = {line: min(results[line] for results in rounds) for line in lines}

    print(f"\n== files: {field.stem} repeated to 1 GiB (measured, best of {ROUNDS} rounds) ==\n")
    print(f"{'':60} {'seconds':>8} {'/cp':>6} {'MB':>6}")
    for line, (seconds, memory) in best.items():
        relative = seconds / best[lines[0]][0]
        print(f"{line:60} {seconds:8.3f} {relative:6.2f} {memory * 1024 / 1e6:6.0f}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        race(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), Path(name))
