"""Arrays and streams in memory."""

import os
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar, Unpack, cast, overload

import numpy as np

from . import _bfloat, _core, _cuda
from ._arrays import AnyArray, Array, Bytes, as_input, as_output
from ._device_array import DeviceArray
from ._devices import Stream, device_for_host, stream_handle
from ._dlpack import DLPackArray, is_on_cuda
from ._errors import ArgumentError
from ._region import Region, find_box
from ._settings import Fill, Tile, ValidRange, make_settings

Output = TypeVar("Output", bound=AnyArray)

os.register_at_fork(after_in_child=_core.reset_after_fork)


class Placement(TypedDict, total=False):
    """The keywords that say where a call works."""

    threads: int
    device: str | None
    stream: Stream


class Reading(Placement, total=False):
    """The keywords of `decompress` that do not affect the type of its result."""

    region: Region | None


class Options(Placement, total=False):
    """The keywords of `compress` that do not affect the type of its result."""

    abs: float | None
    rel: float | None
    pointwise: float | None
    psnr: float | None
    ratio: float | None
    lossless: bool
    preset: str
    rewritable: bool
    tile: Tile
    fill: Fill
    valid_range: ValidRange


# A tensor's type does not tell where its memory is, so the result for one is Any.
@overload
def compress(array: Array, *, out: None = None, **options: Unpack[Options]) -> bytes: ...
@overload
def compress(array: Array, *, out: Bytes, **options: Unpack[Options]) -> memoryview: ...
@overload
def compress(
    array: AnyArray, *, out: Bytes | DLPackArray | None = None, **options: Unpack[Options]
) -> Any: ...  # noqa: ANN401
def compress(
    array: AnyArray,
    *,
    abs: float | None = None,
    rel: float | None = None,
    pointwise: float | None = None,
    psnr: float | None = None,
    ratio: float | None = None,
    lossless: bool = False,
    preset: str = "fast",
    rewritable: bool = False,
    tile: Tile = None,
    fill: Fill = None,
    valid_range: ValidRange = None,
    threads: int = 1,
    device: str | None = None,
    stream: Stream = None,
    out: Any = None,
) -> bytes | memoryview | DeviceArray:
    """Compresses an array of floats, complex numbers or integers.

    Give one of `abs`, `rel`, `pointwise`, `psnr`, `ratio` and `lossless`.

    Args:
        array: A NumPy or DLPack array, which is copied only if it is contiguous in neither order.
            A masked array is filled with its `fill_value`, which becomes the first fill.
            An array in CUDA memory must be contiguous, and is compressed where it lies.
        abs: The largest error of any value.
        rel: The same, as a fraction of the range of the finite values that are not fills.
        pointwise: The same, as a fraction of each value. Zeros and signs are exact.
        psnr: The least 20 log10(range / RMS error), in decibels; a search finds the bound.
        ratio: The least ratio of the array's size to the stream's; a search finds the bound.
        lossless: Keep every bit.
        preset: "fast", or "small" for a higher ratio.
        rewritable: Compressing the decoded values again must not change them. "fast" always sees
            to that, and it costs "small" some of its ratio.
        tile: The planes, rows and columns of a tile, which is the least that a region decodes.
        fill: Up to four values that mark missing data. They come back exactly, as NaN and
            infinities always do, and no other value decodes to one.
        valid_range: (low, high), with None for an open end. No value is rounded into or out of it.
        threads: How many to use; 0 is one for each CPU. The stream does not depend on it.
        device: "cuda" or "opencl", with an optional ":N", to work there on an array in host memory.
        stream: The CUDA stream on which to work on an array in CUDA memory: a handle, or a CuPy or
            PyTorch stream. The call returns when its work is done.
        out: A buffer for the stream; `compress_bound(array)` bytes are always enough. For an array
            in CUDA memory, it is an array of uint8 on the same device.

    Returns:
        The stream, as bytes or as a view of the start of `out`. For an array in CUDA memory,
        either is a DeviceArray of uint8.
    """
    on_cuda = type(array) is not np.ndarray and is_on_cuda(array)
    if not on_cuda:
        values, fill = as_input(array, fill)
    bounds = {"abs": abs, "rel": rel, "pointwise": pointwise, "psnr": psnr, "ratio": ratio}
    settings = make_settings(bounds, lossless, preset, fill, valid_range, rewritable, tile)
    if on_cuda:
        return _cuda.compress(array, settings, device, stream_handle(stream), out)
    place = None if device is None and stream is None else device_for_host(device, stream)
    if out is None:
        return _core.compress(values, settings, threads, place, None)
    size = _core.compress(values, settings, threads, place, out)
    return memoryview(out).cast("B")[:size]


def compress_bound(array: AnyArray) -> int:
    """The bytes that hold the stream of any array of this shape, type and order."""
    if is_on_cuda(array):
        return _cuda.compress_bound(array)
    return _core.compress_bound(as_input(array, None)[0])


# A NumPy array speaks DLPack too, and takes the first form.
@overload
def decompress(blob: Bytes, *, out: None = None, **options: Unpack[Reading]) -> Array: ...  # type: ignore[overload-overlap]
@overload
def decompress(
    blob: DLPackArray, *, out: None = None, **options: Unpack[Reading]
) -> DeviceArray: ...
@overload
def decompress(blob: Bytes | DLPackArray, *, out: Output, **options: Unpack[Reading]) -> Output: ...
def decompress(
    blob: Any,
    *,
    region: Region | None = None,
    threads: int = 1,
    device: str | None = None,
    stream: Stream = None,
    out: AnyArray | None = None,
) -> AnyArray:
    """Gives the array in a stream, with the shape, type and order that it had.

    `out`, a NumPy or DLPack array, must have all three; it is filled and returned. A stream that
    is truncated or altered raises DamagedError, and leaves the values in `out` undefined.

    `region`, such as `numpy.s_[7, 100:200]`, gives that part of the array, and reads only the tiles
    that it touches. It takes integers, slices with no step, and `...`.

    A blob in CUDA memory, of uint8, gives a DeviceArray. An `out` in CUDA memory takes a blob from
    either memory. The other keywords are those of `compress`.
    """
    on_cuda = (type(blob) is not bytes and is_on_cuda(blob)) or (
        out is not None and type(out) is not np.ndarray and is_on_cuda(out)
    )
    if region is not None and (on_cuda or device not in (None, "cpu")):
        raise ArgumentError("a region is decoded on the CPU, from and to host memory")
    if on_cuda:
        values = _cuda.decompress(blob, device, stream_handle(stream), out)
        return values if out is None else out
    place = None if device is None and stream is None else device_for_host(device, stream)
    box = None if region is None else find_box(region, info(blob).shape)
    if out is None:
        array = _core.decompress(blob, threads, place, None, np.empty, box)
        return array.view(_bfloat.presented(array.dtype)) if array.dtype.kind == "V" else array
    _core.decompress(blob, threads, place, as_output(out), np.empty, box)
    return out


class Info(NamedTuple):
    """What a stream's header says."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    order: Literal["C", "F"]
    mode: str  # the keyword that chose it
    bound: float  # as the writer gave it
    preset: str
    fills: tuple[float, ...]
    valid_range: tuple[float, float] | None
    rewritable: bool  # compressing the decoded values again changes nothing
    tile: tuple[int, ...]  # planes, rows and columns
    absolute_bound: float  # what every value keeps; 0 if the stream is exact or pointwise
    stages: tuple[str, ...]
    version: int  # of the format


def info(blob: Bytes | DLPackArray, *, stream: Stream = None) -> Info:
    """Reads the header of a whole stream, without decoding or checking its values."""
    if is_on_cuda(blob):
        description = _cuda.inspect(blob, stream_handle(stream))
    else:
        description = _core.inspect(cast(Bytes, blob))
    (shape, dtype, order), settings, absolute_bound, stages, version = description
    value_type = _bfloat.presented(np.dtype(dtype))
    mode, bound, preset, fills, valid_range, rewritable, tile = settings
    rewritable = rewritable or preset == "fast" or bound == 0
    recorded = (mode, bound, preset, fills, valid_range, rewritable, tile)
    return Info(shape, value_type, order, *recorded, absolute_bound, tuple(stages.split()), version)
