"""Turns what a caller holds into NumPy arrays that the codec can use where they lie."""

from mmap import mmap
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _bfloat, _core, _dlpack
from ._dlpack import DLPackArray
from ._errors import ArgumentTypeError, InputError
from ._settings import Fill, parse_fills

Array: TypeAlias = NDArray[Any]
AnyArray: TypeAlias = ArrayLike | DLPackArray
Bytes: TypeAlias = bytes | bytearray | memoryview | mmap | Array


def check_type(dtype: DTypeLike) -> None:
    """Raises what `compress` would for such values; only the extension knows which it takes."""
    _core.compress_bound(_bfloat.as_plain(np.empty(0, dtype)))


def as_input(source: AnyArray, fill: Fill) -> tuple[Array, Fill]:
    """A contiguous array, and the fills to declare for it."""
    array = source if type(source) is np.ndarray else view(source)
    # The first test spares a plain array the import of numpy.ma.
    if type(array) is not np.ndarray and isinstance(array, np.ma.MaskedArray):
        array, fill = fill_masked(array, fill)
    return _bfloat.as_plain(array if array.flags.forc else np.ascontiguousarray(array)), fill


def as_output(out: AnyArray) -> Array:
    """A view of `out`, never a copy, in which the result would be lost."""
    if type(out) is np.ndarray:
        return _bfloat.as_plain(out)
    if isinstance(out, np.ma.MaskedArray):
        raise ArgumentTypeError("out is a masked array, whose mask would not match the new values")
    if not hasattr(out, "__dlpack__"):
        raise ArgumentTypeError(f"out must be a NumPy or DLPack array, not {type(out).__name__}")
    return _bfloat.as_plain(view(out))


def view(source: Any) -> Array:  # noqa: ANN401 (each library has its own type)
    # DLPack cannot describe every NumPy array: it has no byte order.
    if isinstance(source, np.ndarray) or not hasattr(source, "__dlpack__"):
        array: Array = np.asanyarray(source)  # keeps a mask, such as that of a netCDF4 variable
        return array
    if source.__dlpack_device__()[0] != _dlpack.CPU:
        raise ArgumentTypeError("the array is in neither host nor CUDA memory; copy it first")
    try:
        return np.from_dlpack(source)
    except (BufferError, RuntimeError):  # which of them depends on NumPy's version
        if (plain := _bfloat.view_tensor(source)) is None:
            raise
        return plain


def fill_masked(masked: "np.ma.MaskedArray[Any, Any]", fill: Fill) -> tuple[Array, Fill]:
    """Keeps the mask as the places that hold the array's `fill_value`."""
    check_type(masked.dtype)
    marker = masked.dtype.type(masked.fill_value)
    array, mask = np.asarray(masked.filled(marker)), np.ma.getmaskarray(masked)
    marked = np.isnan(array) if np.isnan(marker) else array == marker
    if mask.any() and not np.array_equal(marked, mask):
        raise InputError(
            f"the fill_value {marker} also occurs unmasked, so the mask would be lost; "
            "give the array another fill_value"
        )
    return array, parse_fills(marker) + parse_fills(fill)
