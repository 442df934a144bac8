"""Runs other people's programs: compilers, shells, CMake and the HDF5 tools."""

import os
import subprocess

TIME_LIMIT = 120


def attempt(*command, cwd=None, **environment):
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=TIME_LIMIT,
    )


def output_of(*command, **options):
    """What a command prints. It must succeed."""
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install_and_move(build, folder):
    """Gives an installation that has been moved to a folder with a space in its name."""
    output_of("cmake", "--install", build, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "second place")
