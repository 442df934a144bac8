"""Between real network stacks: what `auto` decides, and what reaches the link."""

import os
import re
import shutil
import subprocess

import pytest
from test_semantics import CASES

FENCE_WITHOUT_DATA = "--mca pmix_base_async_modex 1 --mca pmix_base_collect_data 0"


def test_semantics_over_tcp(mpi, under, cluster):
    cluster.up("none")
    # Most of that case's calls are left to MPI, so they reach the link without being counted.
    cases = [case for case in CASES if case != "once_many_communicators"]
    job = cluster.run(mpi, 1, *under("always"), mpi.cases, *cases)
    assert job.sent < cluster.bytes_sent() < job.offered


def test_auto_compresses_on_a_slow_link(mpi, under, cluster):
    cluster.up("100mbit")
    job = cluster.run(mpi, 1, *under("auto"), mpi.cases, "once_all_pairs", "once_transpose")
    assert job.sent < job.offered / 2
    assert "the link between nodes measured" in job.errors


def test_auto_leaves_shared_memory_alone(openmpi, under, cluster):
    cluster.up("100mbit")
    job = cluster.run(openmpi, 2, *under("auto"), openmpi.cases, "once_all_pairs")
    messages_between_nodes = 4 * 2
    assert job.offered == messages_between_nodes * 2 * (65536 + 1021)


@pytest.mark.parametrize("fence", ["", FENCE_WITHOUT_DATA])
def test_only_some_ranks_of_each_node_take_part(openmpi, under, cluster, fence):
    cluster.up("none")
    pick = 'case $PMIX_RANK in 0 | 3) exec "$@" ;; *) shift $(($# - 2)) && exec "$@" ;; esac'
    command = ["sh", "-c", pick, "sh", *under("always"), openmpi.cases, "once_all_pairs"]
    job = cluster.run(openmpi, 2, *command, NETLAB_ARGS=fence)
    assert job.frames == 8
    assert "2 of 4 ranks" in job.errors


def test_auto_stops_trying_on_noise_and_resumes(openmpi, under, cluster):
    cluster.up("200mbit")
    job = cluster.run(openmpi, 1, *under("auto"), openmpi.cases, "once_noise_then_smooth")
    assert 0 < job.frames < 1000


@pytest.mark.skipif(not shutil.which("lmp"), reason="LAMMPS is not installed")
def test_the_demo_gives_identical_results_in_fewer_bytes(root, build, sanitizer_environment):
    done = subprocess.run(
        [root / "tools" / "demo-mpi", build],
        env=os.environ | sanitizer_environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "The results are identical" in done.stdout
    assert int(re.search(r"(\d+) frames", done.stdout)[1]) > 0
