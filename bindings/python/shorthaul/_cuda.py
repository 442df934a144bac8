"""The calls of `_codec` for data in CUDA memory. `stream` is always a CUDA stream's handle."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._borrowing import BYTES, FLOATS, borrow, check_apart
from ._device_array import DeviceArray, allocate, duplicate
from ._devices import check_device
from ._dlpack import is_on_cuda
from ._errors import ArgumentError, UnsupportedError
from ._settings import Settings

if TYPE_CHECKING:
    from ._core import _Description, _Layout


def layout_of(array: DeviceArray) -> "_Layout":
    return array.shape, array.dtype.str, array.order


def compress_bound(array: object) -> int:
    return _core.cuda_compress_bound(layout_of(borrow(array, "the array", FLOATS, 0)))


def compress(
    array: object, settings: Settings, device: str | None, stream: int, out: object
) -> DeviceArray:
    values = borrow(array, "the array", FLOATS, stream)
    check_device(device, values.device)
    layout = layout_of(values)
    if out is None:
        room = allocate((_core.cuda_compress_bound(layout),), np.uint8, "C", values.device)
    else:
        room = borrow(out, "out", BYTES, stream, writable=True)
        check_apart(room, values)
    size = _core.cuda_compress(
        (values.device, stream), layout, values.address, settings, room.address, room.nbytes
    )
    used = replace(room, shape=(size,), order="C")
    # A view of our own room would hold on to more memory than the array takes.
    return duplicate(used, stream) if out is None else used


def inspect(blob: object, stream: int) -> "_Description":
    source = borrow(blob, "blob", BYTES, stream)
    return _core.cuda_inspect((source.device, stream), source.address, source.nbytes)[0]


def decompress(blob: object, device: str | None, stream: int, out: object) -> DeviceArray:
    """`blob` may be in host memory if there is an `out`."""
    values = None if out is None else borrow(out, "out", FLOATS, stream, writable=True)
    if values is None or is_on_cuda(blob):
        source = borrow(blob, "blob", BYTES, stream)
    else:
        source = upload(blob, values.device, stream)
    check_device(device, source.device)
    queue = source.device, stream
    ((shape, dtype, order), *_), header = _core.cuda_inspect(queue, source.address, source.nbytes)
    if not np.dtype(dtype).isnative:
        raise UnsupportedError(
            "the stream's values are big-endian, which DLPack cannot express; "
            "decompress it in host memory"
        )
    if values is None:
        values = allocate(shape, dtype, order, source.device)
    else:
        check_apart(values, source)
        check_layout(values, (shape, np.dtype(dtype).str, order))
    _core.cuda_decompress(
        queue, header, source.address, source.nbytes, values.address, values.nbytes
    )
    return values


def upload(blob: Any, device: int, stream: int) -> DeviceArray:  # noqa: ANN401 (any buffer)
    _core.inspect(blob)  # refuses what is no stream before it costs device memory
    copy = allocate((memoryview(blob).nbytes,), np.uint8, "C", device)
    _core.cuda_upload((device, stream), copy.address, blob)
    return copy


def check_layout(out: DeviceArray, wanted: "_Layout") -> None:
    found = layout_of(out)
    in_both_orders = 0 in out.shape or sum(length > 1 for length in out.shape) <= 1
    if found != wanted and not (in_both_orders and found[:2] == wanted[:2]):
        raise ArgumentError(
            f"out has the shape, type and order {found}, but the result has {wanted}"
        )
