"""Runs the cases for CUDA memory in a process of their own, whose driver is the emulator."""

import os
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).with_name("emulated_cuda_cases.py")
PROBE = """
import shorthaul
try:
    shorthaul.compress([1.0], lossless=True, device="cuda")
except shorthaul.UnsupportedError as error:
    print(error)
"""


def test_cuda_arrays_on_the_emulator(build, python, run, monkeypatch):
    folder = build / "emulator"
    if not (folder / "libcuda.so.1").exists():
        pytest.skip(f"{folder} has no CUDA emulator")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(folder), prepend=os.pathsep)
    if "without nvcc" in python(PROBE):
        pytest.skip("the package was built without nvcc")
    assert " passed" in run(sys.executable, "-m", "pytest", "-p", "no:cacheprovider", CASES)
