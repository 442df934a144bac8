"""The terms of the DLPack protocol. The extension reads and makes the capsules."""

import math
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

import numpy as np

from . import _core

CPU, CUDA, CUDA_MANAGED = 1, 2, 13
READ_ONLY, IS_COPIED = 1, 2
VERSION = (1, 0)
LEGACY_DEFAULT_STREAM = 1  # CUDA also calls it 0, which DLPack forbids

Order: TypeAlias = Literal["C", "F"]
ValueType: TypeAlias = tuple[int, int, int]  # the code, the bits and the lanes

VALUE_TYPES: dict[np.dtype[Any], ValueType] = {
    np.dtype(np.uint8): (1, 8, 1),
    np.dtype(np.float32): (2, 32, 1),
    np.dtype(np.float64): (2, 64, 1),
}


class DLPackArray(Protocol):
    def __dlpack__(self, /, *, stream: None = None) -> object: ...
    def __dlpack_device__(self) -> tuple[int, int]: ...


class Tensor(NamedTuple):
    """What a capsule says."""

    address: int
    device: int
    value_type: ValueType
    shape: tuple[int, ...]
    strides: tuple[int, ...] | None  # in values; None means C order
    flags: int

    def lies_in(self, order: Order) -> bool:
        """Whether it is contiguous in that order. An axis of one value may have any stride."""
        found = self.strides or dense_strides(self.shape, "C")
        axes = zip(self.shape, found, dense_strides(self.shape, order), strict=True)
        return 0 in self.shape or all(length == 1 or has == needs for length, has, needs in axes)


def dense_strides(shape: tuple[int, ...], order: Order) -> tuple[int, ...]:
    return tuple(
        math.prod(shape[axis + 1 :] if order == "C" else shape[:axis]) for axis in range(len(shape))
    )


def is_on_cuda(source: object) -> bool:
    locate = getattr(source, "__dlpack_device__", None)
    return locate is not None and locate()[0] in (CUDA, CUDA_MANAGED)


def request(source: Any, stream: int | None) -> tuple[Tensor, object]:  # noqa: ANN401 (any array)
    """Has the producer order `stream` after its own work. The capsule keeps the memory alive."""
    stream = LEGACY_DEFAULT_STREAM if stream == 0 else stream
    try:
        capsule = source.__dlpack__(stream=stream, max_version=VERSION)
    except TypeError:  # a producer from before DLPack 1
        capsule = source.__dlpack__(stream=stream)
    return Tensor(*_core.read_capsule(capsule)), capsule
