"""Launches MPI jobs, on this machine or on the test cluster."""

import os
import re
import shutil
import subprocess

import pytest
from launcher import mpirun, run_job


@pytest.fixture(scope="session")
def sanitizer_environment(build):
    """Lets a sanitized interposer load into any program. MPI libraries leak by design."""
    needed = subprocess.run(
        ["ldd", build / "bin" / "shorthaul"], capture_output=True, text=True, check=True
    )
    runtime = re.search(r"=> (\S*asan\S*)", needed.stdout)
    if not runtime:
        return {}
    return {"LD_PRELOAD": runtime[1], "ASAN_OPTIONS": "detect_leaks=0", "UCX_MEM_EVENTS": "no"}


@pytest.fixture(scope="session")
def under(executable, sanitizer_environment):
    """Gives the words that put a program under the layer."""
    settings = [f"{name}={value}" for name, value in sanitizer_environment.items()]
    return lambda mode, *options: [
        "env",
        *settings,
        executable,
        "run",
        "--compress",
        mode,
        *options,
    ]


class Mpi:
    """One MPI, with the test programs that were built for it."""

    def __init__(self, name, programs):
        self.name = name
        self.programs = programs
        self.cases = programs / f"cases-{name}"

    def run(self, *groups, **environment):
        return mpirun(self.name, *groups, **environment)


def find_mpi(name, build):
    found = Mpi(name, build / "tests" / "mpi")
    if not found.cases.exists() or not shutil.which(f"mpirun.{name}"):
        pytest.skip(f"{name} is not installed, or the tests are not built")
    return found


@pytest.fixture(scope="session", params=["openmpi", "mpich"])
def mpi(request, build):
    return find_mpi(request.param, build)


@pytest.fixture(scope="session")
def openmpi(build):
    return find_mpi("openmpi", build)


class Cluster:
    """Two nodes of tools/netlab."""

    def __init__(self, netlab):
        self.netlab = netlab
        self.environment = {"NETLAB_NAME": f"test{os.getpid()}", "ASAN_OPTIONS": "detect_leaks=0"}

    def control(self, *words):
        return subprocess.run(
            [self.netlab, *words], env=os.environ | self.environment, capture_output=True, text=True
        )

    def up(self, rate):
        done = self.control("up", "2", rate)
        if done.returncode != 0:
            pytest.skip(f"cannot make network namespaces: {done.stderr.strip()}")

    def run(self, mpi, per_node, *command, **environment):
        words = [self.netlab, "run", mpi.name, per_node, "--", *command]
        return run_job(words, self.environment | environment)

    def bytes_sent(self):
        return sum(int(row.split()[1]) for row in self.control("bytes").stdout.splitlines()[1:])


@pytest.fixture
def cluster(root):
    """A cluster that is not up yet."""
    made = Cluster(root / "tools" / "netlab")
    yield made
    made.control("down")
