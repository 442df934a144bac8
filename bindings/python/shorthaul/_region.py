"""Turns an index, as NumPy takes it, into a box."""

import operator
from types import EllipsisType
from typing import NamedTuple, SupportsIndex, TypeAlias

from ._errors import ArgumentError

Axis: TypeAlias = SupportsIndex | slice | EllipsisType
Region: TypeAlias = Axis | tuple[Axis, ...]


class Box(NamedTuple):
    starts: tuple[int, ...]
    counts: tuple[int, ...]
    shape: tuple[int, ...]  # of the result, which has no axis where the index is an integer


def find_box(region: Region, shape: tuple[int, ...]) -> Box:
    axes = list(region) if isinstance(region, tuple) else [region]
    gap = next((place for place, axis in enumerate(axes) if axis is ...), len(axes))
    del axes[gap : gap + 1]
    if len(axes) > len(shape):
        raise ArgumentError(f"the region has {len(axes)} axes, but the array has {len(shape)}")
    axes[gap:gap] = [slice(None)] * (len(shape) - len(axes))
    spans = [find_span(axis, length) for axis, length in zip(axes, shape, strict=True)]
    kept = (span for span, axis in zip(spans, axes, strict=True) if isinstance(axis, slice))
    return Box(tuple(span.start for span in spans), tuple(map(len, spans)), tuple(map(len, kept)))


def find_span(axis: Axis, length: int) -> range:
    if isinstance(axis, slice) and axis.step in (None, 1):
        return range(length)[axis]
    if isinstance(axis, slice | bool) or not isinstance(axis, SupportsIndex):
        raise ArgumentError(f"a region has integers, slices with no step and one ..., not {axis!r}")
    place = operator.index(axis)
    if not -length <= place < length:
        raise ArgumentError(f"there is no place {place} on an axis of length {length}")
    return range(place % length, place % length + 1)
