"""`shorthaul run` finds the right layer, or says why there is none."""

import os
import subprocess
import sys

import pytest
from programs import install_and_move


def run(*command, **environment):
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "name the program"),
        (["--compress", "maybe", "true"], 2, "takes auto, always or never, not 'maybe'"),
        (["--fast", "true"], 2, "--fast"),
        (["no-such-program"], 1, "no-such-program: No such file or directory"),
    ],
)
def test_wrong_calls(executable, arguments, status, message):
    done = run(executable, "run", *arguments)
    assert done.returncode == status
    assert message in done.stderr


def test_a_program_without_mpi_runs_and_is_told_so(under):
    done = run(*under("auto"), "expr", "--", "0")
    assert (done.returncode, done.stdout) == (1, "0\n")
    assert done.stderr == "shorthaul: expr used no shared MPI library, so nothing was compressed\n"


def test_children_without_mpi_are_not_disturbed(under):
    script = "ls /proc/self/fd | sort"
    done = run(*under("auto"), "bash", "-c", script)
    assert (done.stdout, done.stderr) == (run("bash", "-c", script).stdout, "")


def test_a_static_program_is_told_so(under, tmp_path):
    (tmp_path / "main.c").write_text("int main(void) { return 7; }")
    subprocess.run(["cc", "-static", "main.c", "-o", "still"], cwd=tmp_path, check=True)
    done = run(*under("auto"), "still", PATH=f"{os.environ['PATH']}:{tmp_path}")
    assert done.returncode == 7
    assert "still is linked statically" in done.stderr


def test_an_unknown_mpi_gets_its_calls_unchanged(under, build):
    program = f"""
from ctypes import CDLL, c_long
CDLL("{build}/tests/mpi/libunknown_mpi.so")
print(CDLL(None).MPI_Init(None, None), CDLL(None).MPI_Barrier(c_long(5 << 32)))
"""
    done = run(*under("auto"), sys.executable, "-c", program)
    assert done.stdout == "0 5\n"
    assert "libunknown_mpi.so is an unknown MPI" in done.stderr


def test_through_a_wrapper_script(mpi, under):
    wrapper = ["bash", "-c", '"$@" || exit', "bash"]
    job = mpi.run([2, *under("always"), *wrapper, mpi.cases, "order"])
    assert job.frames > 0
    assert "no shared MPI" not in job.errors


@pytest.fixture
def mpi4py_environment(mpi, tmp_path):
    pytest.importorskip("mpi4py")
    environment = {"MPI4PY_MPIABI": mpi.name}
    if mpi.name == "mpich":  # Debian gives the library another name than mpi4py asks for
        folder = run("pkg-config", "--variable=libdir", "mpich").stdout.strip()
        (tmp_path / "libmpi.so.12").symlink_to(f"{folder}/libmpich.so.12")
        environment["LD_LIBRARY_PATH"] = str(tmp_path)
    return environment


@pytest.mark.parametrize(("mode", "frames"), [("always", 2 * 5), ("auto", 0)])
def test_mpi_opened_by_python(mpi, under, root, mpi4py_environment, mode, frames):
    command = [2, *under(mode), sys.executable, root / "tests/mpi/python_program.py"]
    assert mpi.run(command, **mpi4py_environment).frames == frames


def test_a_program_that_starts_with_a_session_is_told_so(mpi, under, mpi4py_environment):
    if mpi.name == "openmpi":
        pytest.skip("Open MPI 4 has no sessions")
    program = "from mpi4py import MPI; MPI.Session.Init().Finalize()"
    command = [2, *under("always"), sys.executable, "-c", program]
    job = mpi.run(command, MPI4PY_RC_INITIALIZE="false", **mpi4py_environment)
    assert "starts MPI with a session" in job.errors


@pytest.fixture
def moved(build, tmp_path):
    return install_and_move(build, tmp_path)


def run_from(prefix, mpi, under):
    words = [
        prefix / "bin/shorthaul" if str(w).endswith("shorthaul") else w for w in under("always")
    ]
    return mpi.run([2, *words, mpi.cases, "order"])


def test_a_moved_installation(mpi, under, moved):
    assert run_from(moved, mpi, under).frames > 0


def test_a_layer_that_was_not_built_names_its_package(mpi, under, moved):
    next(moved.glob(f"**/shorthaul/{mpi.name}.so")).unlink()
    assert f"install lib{mpi.name}-dev" in run_from(moved, mpi, under).errors
