"""CuPy and PyTorch on a real GPU."""

import gc

import numpy as np
import pytest
from samples import BOUND, KELVIN

import shorthaul

BLOB = shorthaul.compress(KELVIN, abs=BOUND)
DECODED = shorthaul.decompress(BLOB)
BUSY_VALUES = 1 << 27  # sorting them keeps a stream busy while the host runs ahead


@pytest.fixture(params=["cupy", "torch"])
def library(request):
    module = pytest.importorskip(request.param)
    if not module.cuda.is_available():
        pytest.skip(f"{request.param} finds no GPU")
    return module


def is_torch(library):
    return library.__name__ == "torch"


def to_device(library, array):
    return library.tensor(array, device="cuda") if is_torch(library) else library.asarray(array)


def to_host(library, array):
    taken = library.from_dlpack(array)
    return taken.cpu().numpy() if is_torch(library) else taken.get()


def test_a_round_trip(library):
    blob = library.from_dlpack(shorthaul.compress(to_device(library, KELVIN), abs=BOUND))
    gc.collect()
    assert to_host(library, blob).tobytes() == BLOB
    assert np.array_equal(to_host(library, shorthaul.decompress(blob)), DECODED)


def test_out(library):
    values = to_device(library, KELVIN)
    room = to_device(library, np.zeros(shorthaul.compress_bound(values), np.uint8))
    size = len(shorthaul.compress(values, abs=BOUND, out=room))
    assert shorthaul.decompress(room[:size], out=values) is values
    assert np.array_equal(to_host(library, values), DECODED)


@pytest.mark.parametrize("named", [True, False])
def test_the_call_follows_the_work_that_makes_its_input(library, named):
    source, values = to_device(library, KELVIN), to_device(library, np.zeros_like(KELVIN))
    ballast = to_device(library, np.zeros(BUSY_VALUES, np.float32))
    shorthaul.compress(values, abs=BOUND)  # loading the kernels would hide a race
    stream = library.cuda.Stream() if is_torch(library) else library.cuda.Stream(non_blocking=True)
    with library.cuda.stream(stream) if is_torch(library) else stream:
        room = library.empty_like(ballast).view(library.uint8)  # and so would allocating
        library.sort(ballast)
        values += source
        blob = shorthaul.compress(values, abs=BOUND, stream=stream if named else None, out=room)
    assert bytes(blob) == BLOB


def test_a_strided_array_is_refused(library):
    with pytest.raises(shorthaul.ArgumentError, match="not contiguous"):
        shorthaul.compress(to_device(library, KELVIN)[::2], abs=BOUND)
