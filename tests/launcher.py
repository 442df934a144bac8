"""Launches MPI jobs on this machine."""

import os
import re
import subprocess
from dataclasses import dataclass

TIME_LIMIT = "60"
SUMMARY = re.compile(r"shorthaul: (\d+) bytes offered, (\d+) bytes sent .*, (\d+) frames")


@dataclass
class Job:
    """What a job printed, with the totals of its summaries."""

    output: str
    errors: str
    offered: int
    sent: int
    frames: int


def run_job(command, environment):
    done = subprocess.run(
        ["timeout", "--kill-after=5", TIME_LIMIT, *map(str, command)],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    rows = SUMMARY.findall(done.stderr)
    return Job(done.stdout, done.stderr, *(sum(int(row[i]) for row in rows) for i in range(3)))


def mpirun(name, *groups, **environment):
    """Each group is a number of ranks, followed by their command."""
    command = [f"mpirun.{name}"]
    if name == "openmpi":
        command += ["--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
        command += ["--mca", "btl", "self,vader,tcp", "--mca", "btl_tcp_if_include", "lo"]
        command += ["--mca", "oob_tcp_if_include", "lo"]
    for group in groups:
        command += ["-n", *group, ":"]
    local = {"ASAN_OPTIONS": "detect_leaks=0", "UCX_TLS": "self,sm"}
    return run_job(command[:-1], local | environment)
