"""What the codecs for the two Zarr formats share."""

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ._arrays import Array
from ._codec import compress
from ._settings import Fill, ValidRange, make_settings, parse_fills, parse_valid_range


@dataclass(frozen=True, kw_only=True)
class ChunkSettings:
    """The arguments of `compress` under which a chunk can be rewritten without further error."""

    abs: float | None = None
    pointwise: float | None = None
    lossless: bool = False
    preset: str = "fast"
    fill: Fill = None
    valid_range: ValidRange = None

    def __post_init__(self) -> None:
        """Reduces each field to what JSON holds: no NumPy scalars and no infinities."""
        bounds = {"abs": self.abs, "pointwise": self.pointwise}
        make_settings(bounds, self.lossless, self.preset, None, None)
        self.compress(np.empty(0))  # a wrong setting fails now, not at the first write
        ends = parse_valid_range(self.valid_range)
        plain = {
            **{mode: None if bound is None else float(bound) for mode, bound in bounds.items()},
            "lossless": bool(self.lossless),
            "fill": parse_fills(self.fill) or None,
            "valid_range": ends and tuple(end if math.isfinite(end) else None for end in ends),
        }
        for name, value in plain.items():
            object.__setattr__(self, name, value)

    def configuration(self) -> dict[str, Any]:
        """The fields that are in use."""
        fields = asdict(self).items()
        return {name: value for name, value in fields if value is not None and value is not False}

    def compress(self, chunk: Array, array_fill: Fill = None) -> bytes:
        return compress(
            chunk,
            abs=self.abs,
            pointwise=self.pointwise,
            lossless=self.lossless,
            preset=self.preset,
            rewritable=True,
            fill=parse_fills(self.fill) + parse_fills(array_fill),
            valid_range=self.valid_range,
        )
