"""bfloat16, which NumPy lacks. The extension takes it as two plain bytes, as `numpy.save` does."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _dlpack

PLAIN = np.dtype("V2")
DLPACK_TYPE = (4, 16, 1)


def as_plain(array: NDArray[Any]) -> NDArray[Any]:
    """A view that the buffer protocol can describe."""
    is_bfloat = array.dtype.kind == "V" and array.dtype.name == "bfloat16"
    return array.view(PLAIN) if is_bfloat else array


def presented(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The type in which a caller gets values: for plain bytes, that of ml_dtypes if it is there."""
    if dtype != PLAIN:
        return dtype
    try:
        import ml_dtypes
    except ImportError:
        return dtype
    bfloat: np.dtype[Any] = np.dtype(ml_dtypes.bfloat16)
    return bfloat


def view_tensor(source: object) -> NDArray[Any] | None:
    """Views a DLPack array in host memory, if it is of bfloat16, which NumPy refuses to take."""
    tensor, capsule = _dlpack.request(source, None)
    if tensor.value_type != DLPACK_TYPE:
        return None
    if 0 in tensor.shape:
        return np.empty(tensor.shape, PLAIN)
    interface = {
        "version": 3,
        "typestr": PLAIN.str,
        "shape": tensor.shape,
        "strides": tensor.strides and tuple(step * PLAIN.itemsize for step in tensor.strides),
        "data": (tensor.address, bool(tensor.flags & (_dlpack.READ_ONLY | _dlpack.IS_COPIED))),
    }
    return np.asarray(SimpleNamespace(__array_interface__=interface, owner=capsule))
