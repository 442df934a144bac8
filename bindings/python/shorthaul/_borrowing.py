"""Checks another library's CUDA array, and views it where it lies."""

from typing import Any

import numpy as np

from . import _dlpack
from ._device_array import DeviceArray
from ._errors import ArgumentError, ArgumentTypeError

FLOATS = (np.dtype(np.float32), np.dtype(np.float64))
BYTES = (np.dtype(np.uint8),)


def borrow(
    source: object,
    name: str,
    dtypes: tuple[np.dtype[Any], ...],
    stream: int,
    writable: bool = False,
) -> DeviceArray:
    """A view that is ready for work on `stream`. `name` is the argument's, for messages."""
    if not _dlpack.is_on_cuda(source):
        raise ArgumentTypeError(f"{name} must be in CUDA memory, as the input is")
    tensor, capsule = _dlpack.request(source, stream)
    matches = [dtype for dtype in dtypes if _dlpack.VALUE_TYPES[dtype] == tensor.value_type]
    if not matches:
        found = getattr(source, "dtype", f"of DLPack type {tensor.value_type}")
        raise ArgumentTypeError(
            f"the values of {name} are {found}, not {' or '.join(map(str, dtypes))}"
        )
    order: _dlpack.Order = "C" if tensor.lies_in("C") else "F"
    if not tensor.lies_in(order):
        raise ArgumentError(
            f"{name} is not contiguous, as CUDA arrays must be: "
            "see tensor.contiguous() or cupy.ascontiguousarray()"
        )
    if writable and tensor.flags & _dlpack.READ_ONLY:
        raise ArgumentError(f"{name} is read-only")
    if writable and tensor.flags & _dlpack.IS_COPIED:
        raise ArgumentError(f"{name} lends only a copy of itself, where the result would be lost")
    return DeviceArray(tensor.shape, matches[0], order, tensor.device, tensor.address, capsule)


def check_apart(out: DeviceArray, source: DeviceArray) -> None:
    """Checks that `out` can be written by the device of `source`, and without harm to it."""
    if out.device != source.device:
        raise ArgumentError(f"out is on cuda:{out.device}, but the input on cuda:{source.device}")
    start = max(out.address, source.address)
    if start < min(out.address + out.nbytes, source.address + source.nbytes):
        raise ArgumentError("out overlaps the input")
