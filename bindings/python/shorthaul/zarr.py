"""The codec for Zarr format 3."""

import asyncio
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from zarr.abc.codec import ArrayBytesCodec
from zarr.core.array_spec import ArraySpec
from zarr.core.buffer import Buffer, NDBuffer

from ._arrays import Array, check_type
from ._chunks import ChunkSettings
from ._codec import decompress
from ._errors import DamagedError


@dataclass(frozen=True, kw_only=True)
class Shorthaul(ChunkSettings, ArrayBytesCodec):
    """A serializer for numeric arrays: `serializer=Shorthaul(abs=1e-3)`.

    As the step from arrays to bytes, it cannot be placed after a shuffle.
    """

    is_fixed_size = False

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return cls(**data["configuration"])

    def to_dict(self) -> dict[str, Any]:
        return {"name": "shorthaul", "configuration": self.configuration()}

    def evolve_from_array_spec(self, array_spec: ArraySpec) -> Self:
        """Refuses an array that cannot be encoded. Unlike `validate`, this runs inside shards."""
        dtype = array_spec.dtype.to_native_dtype()
        check_type(dtype)
        self._encode_chunk(np.empty(0, dtype), array_spec)
        return self

    def compute_encoded_size(self, input_byte_length: int, chunk_spec: ArraySpec) -> int:
        raise NotImplementedError("the size depends on the values")

    def _encode_chunk(self, chunk: Array, spec: ArraySpec) -> bytes:
        # Zero is the default and marks nothing. As a fill, it would force small values to be exact.
        return self.compress(chunk, array_fill=spec.fill_value or None)

    def _encode_sync(self, chunk_data: NDBuffer, chunk_spec: ArraySpec) -> Buffer:
        stream = self._encode_chunk(chunk_data.as_numpy_array(), chunk_spec)
        return chunk_spec.prototype.buffer.from_bytes(stream)

    def _decode_sync(self, chunk_data: Buffer, chunk_spec: ArraySpec) -> NDBuffer:
        chunk, dtype = decompress(chunk_data.as_numpy_array()), chunk_spec.dtype.to_native_dtype()
        # Format 3 does not record a byte order, so the writer's may differ from the reader's.
        if chunk.shape != chunk_spec.shape or not np.can_cast(chunk.dtype, dtype, "equiv"):
            raise DamagedError(
                f"a chunk holds {chunk.dtype} {chunk.shape}, not {dtype} {chunk_spec.shape}"
            )
        return chunk_spec.prototype.nd_buffer.from_numpy_array(chunk.astype(dtype, copy=False))

    async def _encode_single(self, chunk_data: NDBuffer, chunk_spec: ArraySpec) -> Buffer:
        return await asyncio.to_thread(self._encode_sync, chunk_data, chunk_spec)

    async def _decode_single(self, chunk_data: Buffer, chunk_spec: ArraySpec) -> NDBuffer:
        return await asyncio.to_thread(self._decode_sync, chunk_data, chunk_spec)
