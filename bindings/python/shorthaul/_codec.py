"""Arrays and streams in memory."""

import os
from typing import Any, Literal, NamedTuple, TypeVar, overload

import numpy as np

from . import _core
from ._arrays import AnyArray, Array, Bytes, as_input, as_output
from ._settings import Fill, ValidRange, make_settings

Output = TypeVar("Output", bound=AnyArray)

# A forked child inherits the idle codecs but not their threads.
os.register_at_fork(after_in_child=_core.destroy_idle_codecs)


@overload
def compress(
    array: AnyArray,
    *,
    abs: float | None = None,
    rel: float | None = None,
    lossless: bool = False,
    preset: str = "fast",
    fill: Fill = None,
    valid_range: ValidRange = None,
    threads: int = 1,
    out: None = None,
) -> bytes: ...
@overload
def compress(
    array: AnyArray,
    *,
    abs: float | None = None,
    rel: float | None = None,
    lossless: bool = False,
    preset: str = "fast",
    fill: Fill = None,
    valid_range: ValidRange = None,
    threads: int = 1,
    out: Bytes,
) -> memoryview: ...
def compress(
    array: AnyArray,
    *,
    abs: float | None = None,
    rel: float | None = None,
    lossless: bool = False,
    preset: str = "fast",
    fill: Fill = None,
    valid_range: ValidRange = None,
    threads: int = 1,
    out: Bytes | None = None,
) -> bytes | memoryview:
    """Compresses a float32 or float64 array. Give one of `abs`, `rel` and `lossless`.

    Args:
        array: A NumPy or DLPack array, which is copied only if it is contiguous in neither order.
            A masked array is filled with its `fill_value`, which becomes the first fill.
        abs: The largest error of any value.
        rel: The same, as a fraction of the range of the finite values that are not fills.
        lossless: Keep every bit.
        preset: The balance of speed and size.
        fill: Up to four values that mark missing data. They come back exactly, as NaN and
            infinities always do, and no other value decodes to one.
        valid_range: (low, high), with None for an open end. No value is rounded into or out of it.
        threads: How many to use; 0 is one for each CPU. The stream does not depend on it.
        out: A buffer for the stream; `compress_bound(array)` bytes are always enough.

    Returns:
        The stream, as bytes or as a view of the start of `out`.
    """
    values, fill = as_input(array, fill)
    settings = make_settings({"abs": abs, "rel": rel}, lossless, preset, fill, valid_range)
    if out is None:
        return _core.compress(values, settings, threads, None)
    size = _core.compress(values, settings, threads, out)
    return memoryview(out).cast("B")[:size]  # type: ignore[arg-type]


def compress_bound(array: AnyArray) -> int:
    """The bytes that hold the stream of any array of this shape, type and order."""
    return _core.compress_bound(as_input(array, None)[0])


@overload
def decompress(blob: Bytes, *, threads: int = 1, out: None = None) -> Array: ...
@overload
def decompress(blob: Bytes, *, threads: int = 1, out: Output) -> Output: ...
def decompress(blob: Bytes, *, threads: int = 1, out: AnyArray | None = None) -> AnyArray:
    """Gives the array in a stream, with the shape, type and order that it had.

    `out`, a NumPy or DLPack array, must have all three; it is filled and returned. A stream that
    is truncated or altered raises DamagedError, and leaves the values in `out` undefined.
    """
    if out is None:
        return _core.decompress(blob, threads, None, np.empty)
    _core.decompress(blob, threads, as_output(out), np.empty)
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
    absolute_bound: float  # what every value keeps; 0 if the stream is exact
    stages: tuple[str, ...]
    version: int  # of the format


def info(blob: Bytes) -> Info:
    """Reads the header of a whole stream, without decoding or checking its values."""
    (shape, dtype, order), settings, absolute_bound, stages, version = _core.inspect(blob)
    return Info(
        shape, np.dtype(dtype), order, *settings, absolute_bound, tuple(stages.split()), version
    )
