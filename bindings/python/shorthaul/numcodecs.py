"""The codec for numcodecs, and so for Zarr format 2."""

from dataclasses import dataclass
from typing import Any, ClassVar

from numcodecs.abc import Codec
from numcodecs.compat import ensure_ndarray, ndarray_copy

from ._arrays import Array, Bytes
from ._chunks import ChunkSettings
from ._codec import decompress
from ._errors import ArgumentTypeError


@dataclass(frozen=True, kw_only=True)
class Shorthaul(ChunkSettings, Codec):  # type: ignore[misc]
    """A compressor for numeric chunks: `compressors=Shorthaul(abs=1e-3)`.

    numcodecs tells a codec nothing about its array, so repeat the array's fill value as `fill`.
    """

    codec_id: ClassVar[str] = "shorthaul"

    def encode(self, buf: Bytes) -> bytes:
        chunk = ensure_ndarray(buf)
        # Rounding the bytes of values, as a shuffle hands them on, would ruin the values.
        if chunk.ndim == 1 and chunk.dtype == "u1" and not self.lossless:
            raise ArgumentTypeError(
                "the chunk is plain bytes, which take no bound; remove any shuffle before the codec"
            )
        return self.compress(chunk)

    def decode(self, buf: Bytes, out: Bytes | None = None) -> Array:
        decoded: Array = ndarray_copy(decompress(buf), out)
        return decoded

    def get_config(self) -> dict[str, Any]:
        return {"id": self.codec_id, **self.configuration()}
