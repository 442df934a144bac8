"""Frames go only to ranks that are known to run the layer."""

import shlex

import pytest

CASES = ["once_all_pairs", "once_transpose", "once_random"]
FRAMES_OF_A_PAIR = 2 * 4  # in once_all_pairs


@pytest.mark.parametrize(
    ("modes", "framed_pairs"),
    [
        (["always", None], 0),
        ([None, "always"], 0),
        ([None, "always", "always"], 1),
        (["always", "never", "always"], 1),
        ([None, None, "always", "always", None, "always"], 3),
    ],
)
def test_only_some_ranks_take_part(mpi, under, modes, framed_pairs):
    groups = [[1, *(under(mode) if mode else []), mpi.cases, *CASES[:2]] for mode in modes]
    job = mpi.run(*groups)
    assert job.frames == framed_pairs * FRAMES_OF_A_PAIR
    assert f"{len(modes) - modes.count(None)} of {len(modes)} ranks" in job.errors


def test_ranks_with_different_modes(mpi, under):
    job = mpi.run(*([1, *under(mode), mpi.cases, *CASES] for mode in ["auto", "always", "auto"]))
    assert 0 < job.sent < job.offered


@pytest.mark.parametrize(("mode", "reason"), [("auto", "no other node"), ("never", "is never")])
def test_one_node_passes_everything_through(mpi, under, mode, reason):
    job = mpi.run([2, *under(mode), mpi.cases, *CASES])
    assert job.frames == 0
    assert reason in job.errors
    assert "s in MPI" in job.errors


@pytest.mark.parametrize("children_run_the_layer", [False, True])
def test_spawn_and_merge(openmpi, under, tmp_path, children_run_the_layer):
    words = under("always") if children_run_the_layer else ["env", "-u", "LD_PRELOAD"]
    launcher = tmp_path / "launcher"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
    launcher.chmod(0o755)
    command = [2, *under("always"), openmpi.cases, "once_spawn"]
    job = openmpi.run(command, CHILD_LAUNCHER=str(launcher))
    assert job.frames == FRAMES_OF_A_PAIR * (1 + children_run_the_layer)


def test_connect_to_ranks_without_the_layer(openmpi, under):
    plain = [openmpi.cases, "once_connect"]
    job = openmpi.run([1, *under("always"), *plain], [1, *plain], [1, *under("always"), *plain])
    assert job.frames == FRAMES_OF_A_PAIR


def test_a_launcher_that_cannot_be_asked(mpi, under):
    if mpi.name == "openmpi":
        pytest.skip("Open MPI does not start without PMIx")
    disguise = ["env", "-u", "MPI_LOCALNRANKS"]
    job = mpi.run([2, *disguise, *under("always"), mpi.cases, "once_all_pairs"])
    assert job.frames == 0
    assert "pass --every-rank" in job.errors
    job = mpi.run([2, *disguise, *under("always", "--every-rank"), mpi.cases, "once_all_pairs"])
    assert job.frames == FRAMES_OF_A_PAIR
