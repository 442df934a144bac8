"""Turns keywords into the tuple that the extension reads as a `struct haul_settings`."""

import math
import operator
from collections.abc import Iterable, Sequence
from typing import SupportsFloat, TypeAlias

import numpy as np

from ._errors import ArgumentError

Fill: TypeAlias = SupportsFloat | Iterable[SupportsFloat] | None
ValidRange: TypeAlias = Iterable[SupportsFloat | None] | None
Tile: TypeAlias = Sequence[int] | None
# The mode, the bound, the preset, the fills, the valid range, `rewritable` and the tile's shape.
Settings: TypeAlias = tuple[
    str, float, str, tuple[float, ...], tuple[float, float] | None, bool, tuple[int, ...]
]

TILE_AXES = 3


def make_settings(
    bounds: dict[str, float | None],
    lossless: bool,
    preset: str,
    fill: Fill,
    valid_range: ValidRange,
    rewritable: bool = True,
    tile: Tile = None,
) -> Settings:
    """`bounds` has each lossy mode that the caller offers, with None if it was not chosen."""
    chosen = [("lossless", 0.0)] if lossless else []
    for mode, bound in bounds.items():
        if bound is not None:
            chosen.append((mode, bound))
    if len(chosen) != 1:
        raise ArgumentError(f"give exactly one of {'=, '.join(bounds)}= and lossless=True")
    mode, bound = chosen[0]
    fills, ends = parse_fills(fill), parse_valid_range(valid_range)
    return mode, bound, preset, fills, ends, rewritable, parse_tile(tile)


def parse_tile(tile: Tile) -> tuple[int, ...]:
    """Planes, rows and columns, of which the first may be left out. Zeros leave it to the codec."""
    if tile is None:
        return (0,) * TILE_AXES
    try:
        extents = tuple(map(operator.index, tile))
    except TypeError:
        extents = ()
    if not 1 <= len(extents) <= TILE_AXES or not all(0 < extent < 2**63 for extent in extents):
        raise ArgumentError(f"tile is {tile!r}, not one to three positive integers")
    return (1,) * (TILE_AXES - len(extents)) + extents


def parse_fills(fill: Fill) -> tuple[float, ...]:
    """The distinct finite values; NaN and infinities come back exactly without being declared."""
    if fill is None:
        return ()
    if isinstance(fill, float | int | np.floating | np.integer):
        return (float(fill),) if math.isfinite(fill) else ()
    values = np.asarray(fill)
    if np.iscomplexobj(values):  # the codec knows the fills of each part
        values = np.array([values.real, values.imag])
    return tuple(dict.fromkeys(filter(math.isfinite, values.astype(float).ravel().tolist())))


def parse_valid_range(valid_range: ValidRange) -> tuple[float, float] | None:
    if valid_range is None:
        return None
    try:
        low, high = valid_range
    except (TypeError, ValueError):
        raise ArgumentError(f"valid_range is {valid_range!r}, not (low, high)") from None
    return -math.inf if low is None else float(low), math.inf if high is None else float(high)
