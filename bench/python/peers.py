#!/usr/bin/env python3
"""Race Shorthaul's presets against SZ3, SPERR, zfp, Blosc2, zstd and pcodec, in one process.

Contenders take turns on one core, as in bench/codec, and the quickest call counts.
 A bound is a share of the field's range without its fills, and is
given to each as an absolute bound. Fills are not declared, except to SPERR, which needs that.
Speeds are GB/s of the array. `error` is the largest, fills included, over the bound.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import contenders
import numpy as np
from contenders import Array, Contender, Task, Trial

# tools/fields.py writes them.
PLAIN: dict[str, float | None] = dict.fromkeys(
    ["echam_rh", "echam_t", "etopo5", "fice", "lj_v", "lj_x", "meep_ez", "navy_u", "trinidad"]
)
WITH_FILLS: dict[str, float | None] = {"levitus_s": -1e10, "ocean_t": -1e34, "pop_u": 9.96921e36}
BOUNDS = [1e-2, 1e-3, 1e-4]
QUICK = ["sz3", "zstd", "small", "rewritable", "fast"]

Outcome = TypeVar("Outcome")


class Part(NamedTuple):
    fields: dict[str, float | None]
    bounds: Sequence[float]
    ours: dict[str, Contender]
    peers: dict[str, Contender]  # the first is the reference


class Result(NamedTuple):
    ratio: float
    compress: float
    decompress: float
    error: float


def list_parts(executable: Path, bounds: Sequence[float]) -> dict[str, Part]:
    presets = {"small": contenders.ours("small"), "fast": contenders.ours("fast")}
    lossy = presets | {"rewritable": contenders.ours("small", rewritable=True)}
    lossy_peers: dict[str, Contender] = {
        "sz3": contenders.sz3,
        "sperr": contenders.sperr,
        "zfp": contenders.zfp,
        "blosc2": contenders.blosc,
    }
    exact_peers: dict[str, Contender] = {
        "zstd": contenders.shuffle_zstd,
        "blosc2-zstd": contenders.blosc_shuffle_zstd,
        "pcodec": contenders.pco,
    }
    in_files = {
        "filter": contenders.our_filter("small"),
        "command": contenders.our_command(executable, "small"),
    }
    return {
        "plain": Part(PLAIN, bounds, lossy, lossy_peers),
        "fills": Part(WITH_FILLS, bounds, lossy, lossy_peers),
        "lossless": Part(PLAIN, [0], presets, exact_peers),
        "files": Part(PLAIN, bounds, in_files, {"sz3": contenders.sz3}),
    }


def error_over_bound(task: Task, decoded: Array) -> float:
    if not task.bound:
        return 0 if decoded.tobytes() == task.values.tobytes() else np.inf
    errors = np.subtract(decoded.ravel(), task.values.ravel(), dtype=np.float64)
    return float(np.abs(errors, out=errors).max()) / task.bound


def quickest(call: Callable[[], Outcome], turn: float) -> tuple[Outcome, float]:
    """Calls once, and again until `turn` seconds are spent. Gives the least time of one call."""
    times: list[float] = []
    while True:
        start = time.perf_counter()
        outcome = call()
        times.append(time.perf_counter() - start)
        if sum(times) >= turn:
            return outcome, min(times)
        del outcome


def measure(task: Task, trial: Trial, turn: float, verify: bool) -> Result:
    compressed, compressing = quickest(trial.compress, turn)
    decoded, decompressing = quickest(lambda: trial.decompress(compressed), turn)
    size = task.values.nbytes
    return Result(
        size / trial.size(compressed),
        size / 1e9 / compressing,
        size / 1e9 / decompressing,
        error_over_bound(task, decoded) if verify else 0,
    )


def race(task: Task, lineup: Iterable[Contender], rounds: int, turn: float) -> Array:
    """A row for each contender, with the columns of Result."""
    trials = [contender(task) for contender in lineup]
    results = [
        [measure(task, trial, turn, number == 0) for trial in trials] for number in range(rounds)
    ]
    return np.asarray(np.max(results, axis=0))


def summarise(races: Sequence[Array]) -> Array:
    """Geometric means, and the largest error."""
    table = np.array(races)
    return np.column_stack([np.exp(np.log(table[..., :3]).mean(axis=0)), table[..., 3].max(axis=0)])


def show(title: str, names: Sequence[str], table: Array) -> None:
    """The last three columns are relative to the first contender."""
    print(f"\n{title:18}", *(f"{name:>10}" for name in Result._fields), f"  over {names[0]}")
    for name, row in zip(names, table, strict=True):
        relative = (f"{value:7.3f}x" for value in row[:3] / table[0, :3])
        verdict = ["misses the bound"] if row[3] > 1 else []
        print(f"{name:18}", *(f"{value:10.3f}" for value in row[:3]), end="")
        print(f" {row[3]:10.6g}", *relative, *verdict)


def show_ratios(names: Sequence[str], fields: dict[str, Array]) -> None:
    relative = {field: table[:, 0] / table[0, 0] for field, table in fields.items()}
    relative["worst field"] = np.min(list(relative.values()), axis=0)
    print(f"\n{'ratio over ' + names[0]:18}", *(f"{name:>11}" for name in names[1:]))
    for field, row in relative.items():
        print(f"{field:18}", *(f"{value:11.3f}" for value in row[1:]))


def chosen(names: Iterable[str], wanted: Sequence[str] | None) -> list[str]:
    return [name for name in names if wanted is None or name in wanted]


def run_part(title: str, part: Part, options: argparse.Namespace) -> bool:
    """Returns whether Shorthaul kept every bound."""
    everyone = part.peers | part.ours
    names = chosen(everyone, options.contenders)
    if not chosen(part.ours, names) or not chosen(part.fields, options.fields):
        return True
    print(f"\n== {title} (measured, one core, best of {options.rounds} rounds) ==")
    fields = {}
    for field in chosen(part.fields, options.fields):
        values, fill = np.load(options.folder / f"{field}.npy"), part.fields[field]
        valid = values if fill is None else values[values != values.dtype.type(fill)]
        extent = float(valid.max()) - float(valid.min())
        races = []
        for bound in part.bounds:
            task = Task(values, fill, bound * extent)
            races.append(
                race(task, (everyone[name] for name in names), options.rounds, options.turn)
            )
            if options.each_bound:
                show(f"{field} {bound:g}", names, races[-1])
        fields[field] = summarise(races)
        show(field, names, fields[field])
    total = summarise(list(fields.values()))
    show("geometric mean", names, total)
    show_ratios(names, fields)
    return all(row[3] <= 1 for name, row in zip(names, total, strict=True) if name in part.ours)


def parse_options() -> argparse.Namespace:
    parts = list_parts(Path(), BOUNDS)
    names = dict.fromkeys(name for part in parts.values() for name in part.peers | part.ours)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="what tools/fields.py writes")
    parser.add_argument("--shorthaul", type=Path, default=Path("build/bin/shorthaul"))
    parser.add_argument("--parts", nargs="+", choices=parts)
    parser.add_argument("--fields", nargs="+", choices=PLAIN | WITH_FILLS)
    parser.add_argument("--contenders", nargs="+", choices=names)
    parser.add_argument(
        "--quick",
        action="store_const",
        const=QUICK,
        dest="contenders",
        help="only Shorthaul in memory, SZ3 and zstd",
    )
    parser.add_argument("--bounds", nargs="+", type=float, default=BOUNDS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--turn",
        type=float,
        default=0.05,
        help="seconds for which a turn repeats its call; with 0, each call meets a cold cache",
    )
    parser.add_argument("--each-bound", action="store_true", help="show a table for each bound too")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    # Some peers would start threads of their own.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    parts = list_parts(options.shorthaul, options.bounds)
    kept = [run_part(title, parts[title], options) for title in chosen(parts, options.parts)]
    if not all(kept):
        sys.exit("Shorthaul missed a bound")


if __name__ == "__main__":
    main()
