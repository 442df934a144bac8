"""`device` and `stream` with arrays in host memory."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from samples import BOUND, KELVIN, flip_middle_bit

import shorthaul


@pytest.mark.parametrize("device", ["cpu", "opencl", "opencl:0"])
def test_the_bytes_are_those_of_the_cpu(device):
    blob = shorthaul.compress(KELVIN, abs=BOUND, device=device)
    assert blob == shorthaul.compress(KELVIN, abs=BOUND)
    decoded = shorthaul.decompress(blob, device=device)
    assert decoded.tobytes() == shorthaul.decompress(blob).tobytes()


def test_calls_from_several_threads():
    with ThreadPoolExecutor(2) as pool:
        blobs = pool.map(lambda _: shorthaul.compress(KELVIN, abs=BOUND, device="opencl"), range(8))
    assert set(blobs) == {shorthaul.compress(KELVIN, abs=BOUND)}


def test_damage_is_reported():
    with pytest.raises(shorthaul.DamagedError):
        shorthaul.decompress(flip_middle_bit(shorthaul.compress(KELVIN, abs=1)), device="opencl")


@pytest.mark.parametrize("backend", ["cuda", "opencl"])
def test_a_missing_device_is_named(backend):
    with pytest.raises(shorthaul.UnsupportedError, match=f"(?i){backend}"):
        shorthaul.compress(KELVIN, abs=BOUND, device=f"{backend}:99")


@pytest.mark.parametrize("device", ["gpu", "cuda:", "cuda:-1", "cpu:0", 0])
def test_a_wrong_name_is_refused(device):
    with pytest.raises(shorthaul.ArgumentError, match="not cpu, cuda, opencl"):
        shorthaul.compress(KELVIN, abs=BOUND, device=device)


def test_a_stream_is_refused():
    with pytest.raises(shorthaul.ArgumentError, match="stream is for data in CUDA memory"):
        shorthaul.compress(KELVIN, abs=BOUND, stream=0)
