"""The results of calls on CUDA memory."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _core, _dlpack
from ._dlpack import Order, Tensor


@dataclass(frozen=True, eq=False)
class DeviceArray:
    """A contiguous array in CUDA memory, for `torch.from_dlpack` or `cupy.from_dlpack` to take.

    The memory lasts until this object and all its consumers are gone. `bytes()` copies it to the
    host.
    """

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    order: Order
    device: int  # CUDA's number for it
    address: int = field(repr=False)
    owner: object = field(repr=False)  # whatever keeps the memory alive

    @property
    def nbytes(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("an array without axes has no length")
        return self.shape[0]

    def __bytes__(self) -> bytes:
        return _core.cuda_download((self.device, 0), self.address, self.nbytes)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _dlpack.CUDA, self.device

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        """The call that wrote the values waited for them, so `stream` has nothing to wait for."""
        if dl_device is not None and tuple(dl_device) != self.__dlpack_device__():
            raise BufferError(f"the array stays on cuda:{self.device}; bytes() copies it out")
        lent = duplicate(self, max(stream or 0, 0)) if copy else self
        tensor = Tensor(
            lent.address,
            self.device,
            _dlpack.VALUE_TYPES[self.dtype],
            self.shape,
            _dlpack.dense_strides(self.shape, self.order),
            _dlpack.IS_COPIED if copy else 0,
        )
        versioned = max_version is not None and max_version[0] >= _dlpack.VERSION[0]
        return _core.make_capsule(tensor, lent.owner, versioned)


def allocate(shape: tuple[int, ...], dtype: DTypeLike, order: Order, device: int) -> DeviceArray:
    dtype = np.dtype(dtype)
    owner, address = _core.cuda_allocate(device, math.prod(shape) * dtype.itemsize)
    return DeviceArray(shape, dtype, order, device, address, owner)


def duplicate(array: DeviceArray, stream: int) -> DeviceArray:
    twin = allocate(array.shape, array.dtype, array.order, array.device)
    _core.cuda_copy((array.device, stream), twin.address, array.address, array.nbytes)
    return twin
