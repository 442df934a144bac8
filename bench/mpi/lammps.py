#!/usr/bin/env python3
"""Time LAMMPS with and without `shorthaul run`, in interleaved pairs of runs."""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

ROOT = Path(__file__).resolve().parents[2]
NETLAB = str(ROOT / "tools/netlab")
LAMMPS = ["lmp", "-in", str(ROOT / "examples/lammps/lj.lammps"), "-log", "none"]
ONE_NODE = "one-node"
RESULTS = re.compile(r"^ *Step .*?(?=^Loop time of (\S+))", re.MULTILINE | re.DOTALL)


@dataclass
class Run:
    results: str
    loop_seconds: float
    link_bytes: int


def output_of(*command: str) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def link_bytes(setting: str) -> int:
    if setting == ONE_NODE:
        return 0
    return sum(int(row.split()[1]) for row in output_of(NETLAB, "bytes").splitlines()[1:])


def why_no_cluster() -> str | None:
    trial = subprocess.run([NETLAB, "up", "2", "none"], capture_output=True, text=True)
    if trial.returncode != 0:
        return trial.stderr.strip()
    output_of(NETLAB, "down")
    return None


@contextmanager
def launcher(setting: str) -> Iterator[list[str]]:
    """The words that start two ranks."""
    if setting == ONE_NODE:
        yield ["mpirun.openmpi", "--allow-run-as-root", "-n", "2"]
        return
    output_of(NETLAB, "up", "2", setting)
    try:
        yield [NETLAB, "run", "1", "--"]
    finally:
        output_of(NETLAB, "down")


def run_lammps(setting: str, prefix: list[str]) -> Run:
    before = link_bytes(setting)
    found = RESULTS.search(output_of("timeout", "120", *prefix, *LAMMPS))
    if not found:
        sys.exit("LAMMPS printed no results")
    return Run(found[0], float(found[1]), link_bytes(setting) - before)


def run_pairs(setting: str, shorthaul: Path, pairs: int) -> tuple[list[Run], list[Run]]:
    """Which run of a pair goes first alternates, so that neither gains from its place."""
    plain: list[Run] = []
    layered: list[Run] = []
    with launcher(setting) as launch:
        sides = [(plain, launch), (layered, [*launch, str(shorthaul), "run"])]
        for _ in range(pairs):
            for runs, prefix in sides:
                runs.append(run_lammps(setting, prefix))
            sides.reverse()
    return plain, layered


def describe(setting: str, plain: list[Run], layered: list[Run]) -> str:
    speedups = [a.loop_seconds / b.loop_seconds for a, b in zip(plain, layered, strict=True)]
    low, middle, high = quantiles(speedups, n=4)
    seconds = [median(run.loop_seconds for run in runs) for runs in (plain, layered)]
    sent = [median(run.link_bytes for run in runs) / 1e6 for runs in (plain, layered)]
    traffic = f"{sent[0]:.1f} -> {sent[1]:.1f} MB ({sent[0] / sent[1]:.2f}x)" if sent[1] else "-"
    return (
        f"{setting:9} {seconds[0]:.3f} -> {seconds[1]:.3f} s   "
        f"{middle:.3f} ({low:.3f} to {high:.3f})   identical   {traffic}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build or installation")
    parser.add_argument("--pairs", type=int, default=21, help="at least 2 (default: %(default)s)")
    parser.add_argument(
        "--settings",
        nargs="+",
        default=["1gbit", "10gbit", ONE_NODE],
        help=f"rates of the test cluster's links, or {ONE_NODE} (default: %(default)s)",
    )
    arguments = parser.parse_args()
    if arguments.pairs < 2:
        parser.error("--pairs must be at least 2")
    shorthaul = arguments.build.resolve() / "bin/shorthaul"
    os.environ.setdefault("NETLAB_NAME", f"bench{os.getpid()}")

    print(f"LAMMPS, 2 ranks, without -> with Shorthaul; medians of {arguments.pairs} pairs")
    print("setting   loop time          speed-up (quartiles)     results     bytes on the link")
    for setting in arguments.settings:
        if setting != ONE_NODE and (reason := why_no_cluster()):
            print(f"{setting:9} skipped, since the test cluster cannot be made: {reason}")
            continue
        plain, layered = run_pairs(setting, shorthaul, arguments.pairs)
        if len({run.results for run in plain + layered}) != 1:
            sys.exit(f"{setting}: the results differ")
        print(describe(setting, plain, layered), flush=True)


if __name__ == "__main__":
    main()
