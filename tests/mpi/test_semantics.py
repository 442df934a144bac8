"""MPI's semantics hold while messages travel as frames. The cases are in cases/."""

import pytest

CASES = [
    "order",
    "wildcards",
    "modes",
    "buffered_send_is_local",
    "sendrecv",
    "sendrecv_replace",
    "once_lookalikes",
    "wrong_arguments",
    "wait_and_test",
    "persistent",
    "cancel",
    "freed_requests",
    "once_many_freed_sends",
    "once_any_of_many",
    "truncation",
    "probe",
    "matching_probe",
    "probed_synchronous_send",
    "once_strided",
    "bottom",
    "once_mismatched",
    "once_huge_buffer",
    "alltoall",
    "alltoallv",
    "once_transpose",
    "once_many_communicators",
    "freed_communicator",
    "once_intercommunicator",
    "once_in_finalize",
    "once_random",
    "once_random_threads",
]


def test_the_cases_ask_only_what_plain_mpi_gives(mpi):
    assert "shorthaul" not in mpi.run([2, mpi.cases, *CASES]).errors


@pytest.mark.parametrize("case", [*CASES, "once_truncation_fills_the_buffer"])
def test_case(mpi, under, case):
    job = mpi.run([2, *under("always"), mpi.cases, case])
    assert job.frames > 0
    assert job.sent < job.offered or case == "once_lookalikes"


def test_calls_of_mpi_4(mpi, under):
    if mpi.name == "openmpi":
        pytest.skip("Open MPI 4 does not have them")
    assert mpi.run([2, *under("always"), mpi.cases, "mpi4_calls"]).frames == 2 * 3 * 5


def test_three_ranks(mpi, under):
    cases = ["wildcards", "sendrecv_replace", "alltoallv", "once_transpose", "once_random"]
    assert mpi.run([3, *under("always"), mpi.cases, *cases]).frames > 0


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_random_programs(mpi, under, seed):
    job = mpi.run([2, *under("always"), mpi.cases, "once_random", "once_random_threads"], SEED=seed)
    assert job.frames > 100


@pytest.mark.parametrize("binding", ["header", "module", "f08"])
def test_fortran(mpi, under, binding):
    job = mpi.run([2, *under("always"), mpi.programs / f"fortran-{binding}-{mpi.name}"])
    assert job.frames == 6


def test_collective_file_access(mpi, under, tmp_path):
    command = [2, *under("always"), mpi.cases, "once_interleaved_file"]
    job = mpi.run(command, DATA_FILE=str(tmp_path / "data"), OMPI_MCA_io="^ompio")
    assert job.frames > 0


def run_with_mock_cuda(mpi, under, case):
    driver = str(mpi.programs / "libcuda.so.1")
    return mpi.run([2, *under("always"), mpi.cases, case], MOCK_CUDA=driver)


def test_a_gpu_buffer_is_only_ever_escaped(mpi, under):
    job = run_with_mock_cuda(mpi, under, "device_sender")
    assert job.frames == 4
    assert job.sent >= job.offered


def test_a_gpu_buffer_receives_frames(mpi, under):
    assert run_with_mock_cuda(mpi, under, "device_receiver").frames == 5
