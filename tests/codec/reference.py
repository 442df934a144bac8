"""A decoder that follows docs/format.md, a function a section, and shares no code with the library.

It is for checking that page against sound streams: it verifies their framing, not every limit.
"""

import ctypes
import itertools
import math
import struct
from dataclasses import dataclass

import numpy as np
import reference_small

QUANTIZE, TRANSPOSE, DEDUPE, FOLD, LORENZO, PACK = (1 << number for number in range(6))
INTERPOLATED, IN_BLOCKS, IN_PLANES = 0x40, 0x80, 0xC0
WIDEN, REBASE, SHORTEN, LOGARITHM = range(32, 36)
BF16 = 4  # NumPy lacks it, so it is decoded to its bits
NAMES = ["f4", "f8", "f2", "u2", "c8", "c16", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"]
TYPES = {number: np.dtype("<" + name) for number, name in enumerate(NAMES, 1)}
F32, F64 = TYPES[1], TYPES[2]
BLOCK = 32
FRAME_TILE = 32768

XXH3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
XXH3.argtypes = [ctypes.c_char_p, ctypes.c_size_t]
XXH3.restype = ctypes.c_uint64


def checksum(data):
    return XXH3(data, len(data))


class Reader:
    """Takes fields from the front of `data`, and notes in `features` what it has met."""

    def __init__(self, data):
        self.data = data
        self.position = 0
        self.features = set()

    def take(self, size):
        self.position += size
        assert self.position <= len(self.data)
        return self.data[self.position - size : self.position]

    def integer(self, size, signed=False):
        return int.from_bytes(self.take(size), "little", signed=signed)

    def varint(self):
        byte = self.integer(1)
        return byte if byte < 0x80 else byte - 0x80 + (self.varint() << 7)

    def checksum_since(self, start, addend=0):
        computed = (checksum(self.data[start : self.position]) + addend) % 2**64
        assert self.integer(8) == computed
        return computed

    def finish(self):
        assert self.position == len(self.data)


def blocks(planes, widths):
    """The words of blocks of these widths."""
    assert len(planes) == 4 * sum(widths)
    bits = np.unpackbits(np.frombuffer(planes, np.uint8), bitorder="little").reshape(-1, BLOCK)
    parts = np.split(bits.astype(np.int64), np.cumsum(widths)[:-1])
    return np.concatenate([2 ** np.arange(len(part)) @ part for part in parts])


def packed(reader, count, bits):
    planes = reader.take(reader.integer(3))
    if not planes:
        return np.zeros(count, np.int64)
    block_count = math.ceil(count / BLOCK)
    group_widths = list(reader.take(math.ceil(block_count / BLOCK)))
    widths = blocks(reader.take(4 * sum(group_widths)), group_widths)[:block_count]
    assert widths.max() <= bits
    words = blocks(planes, widths)
    assert not words[count:].any()
    return words[:count]


def predicted(reader, count, bits):
    lags = [reader.integer(2) for _ in range(reader.integer(1))]
    reader.features.add(f"{len(lags)} lags")
    zigzag = packed(reader, count, bits)
    words = (zigzag >> 1) ^ -(zigzag & 1)
    for lag in lags:
        rows = np.pad(words, (0, -count % lag)).reshape(-1, lag)
        words = rows.cumsum(axis=0).ravel()[:count] % 2**bits
    return words.astype(f"<u{bits // 8}")


def half(reader, count):
    form, base = reader.integer(1), reader.integer(4)
    shift, sign_last = form & 0x1F, form & 0x20
    reader.features.add("sign last" if sign_last else "sign first")
    reader.features.add("shifted" if shift else "not shifted")
    words = predicted(reader, count, 32) + np.uint32(base)
    return (words >> 1 << shift) | (words << 31) if sign_last else words << shift


def folded(reader, count, dtype):
    halves = [half(reader, count) for _ in range(dtype.itemsize // 4)]
    return np.column_stack(halves).ravel().view(dtype)


def deduped(reader, count, dtype):
    flags = packed(reader, math.ceil(count / 16), 16).astype("<u2").view(np.uint8)
    repeats = np.unpackbits(flags, count=count, bitorder="little").astype(bool)
    distances = packed(reader, repeats.sum(), 16)
    values = np.empty(count, dtype)
    values[~repeats] = folded(reader, count - len(distances), dtype)
    for index, distance in zip(np.flatnonzero(repeats), distances, strict=True):
        assert distance < index
        values[index] = values[index - 1 - distance]
    return values


def untranspose(stored, components):
    values = np.empty_like(stored)
    values[np.argsort(np.arange(len(stored)) % components, kind="stable")] = stored
    return values


def quantized(reader, count, dtype, step):
    size, base, patch_count = reader.integer(1), reader.integer(8, signed=True), reader.integer(2)
    reader.features.add(f"codes of {size}" + (" with patches" if patch_count else ""))
    low = predicted(reader, count, 8 * min(size, 4))
    codes = base + low.view(f"<i{low.itemsize}").astype(np.int64)
    if size == 8:
        codes += predicted(reader, count, 32).view("<i4").astype(np.int64) << 32
    values = codes.astype(dtype) * dtype.type(step)
    if patch_count:
        gaps, lengths = packed(reader, patch_count, 16), packed(reader, patch_count, 16) + 1
        patches = folded(reader, patch_count, dtype)
        for end, length, patch in zip(np.cumsum(gaps + lengths), lengths, patches, strict=True):
            values[end - length : end] = patch
    return values


def in_pieces(reader, shape, piece_shape, dtype, step):
    """A tile in blocks or in planes."""
    values = np.empty(shape, dtype)
    for piece in tiles(values, piece_shape):
        piece[...] = payload(reader, piece.shape, dtype, step).reshape(piece.shape)
    return values.ravel()


def payload(reader, shape, dtype, step=None):
    stages, count = reader.integer(1), math.prod(shape)
    reader.features.add(f"payload {stages:02X}")
    if stages == INTERPOLATED:
        return reference_small.interpolated(reader, shape, dtype, payload)
    if stages == IN_BLOCKS:
        return in_pieces(reader, shape, [reader.varint() for _ in range(3)], dtype, step)
    if stages == IN_PLANES:
        return in_pieces(reader, shape, (1, *shape[1:]), dtype, step)
    if stages == 0:
        return np.frombuffer(reader.take(count * dtype.itemsize), dtype)
    if stages == QUANTIZE | LORENZO | PACK:
        return quantized(reader, count, dtype, step)
    assert stages & ~(TRANSPOSE | DEDUPE) == FOLD | LORENZO | PACK
    components = reader.integer(1) if stages & TRANSPOSE else 1
    return untranspose((deduped if stages & DEDUPE else folded)(reader, count, dtype), components)


@dataclass
class Header:
    type_number: int
    order: str
    big_endian: bool
    shape: list[int]
    tile_shape: list[int]
    valid_range: tuple[float, ...] | None
    stages: dict[int, bytes]
    checksum: int

    @property
    def dtype(self):
        return TYPES[self.type_number]

    @property
    def number_dtype(self):
        return np.empty(0, self.dtype).real.dtype

    @property
    def is_integer(self):
        return self.dtype.kind in "iu" and self.type_number != BF16

    @property
    def step(self):
        return struct.unpack("<d", self.stages[0])[0] if 0 in self.stages else None

    @property
    def map(self):
        return max(self.stages) if max(self.stages) >= WIDEN else None


def read_header(reader):
    assert reader.take(6) == b"\x89HAUL\x01"
    size, type_number, layout = reader.integer(2), reader.integer(1), reader.integer(1)
    shape = [reader.varint() for _ in range(reader.integer(1))]
    tile_shape = [reader.varint() for _ in range(3)]
    reader.take(1 + 1 + 8 + 8)  # the mode, the preset and the bounds
    flags, fill_count = divmod(reader.integer(1), 64)
    has_valid_range, rewritable = divmod(flags, 2)
    reader.features.add("rewritable" if rewritable else "not rewritable")
    reader.take(8 * fill_count)
    valid_range = struct.unpack("<2d", reader.take(16)) if has_valid_range else None
    stages = {reader.integer(1): reader.take(reader.varint()) for _ in range(reader.integer(1))}
    stored = reader.checksum_since(0)
    assert reader.position == size
    order, big_endian = "CF"[layout & 1], bool(layout & 2)
    return Header(type_number, order, big_endian, shape, tile_shape, valid_range, stages, stored)


def lengthened(reals, parameters):
    fraction_bits, signed_zero, spacing = struct.unpack("<BBd", parameters)
    negative = reals < 0
    number = np.where(negative, -reals - signed_zero, reals).astype(np.int64)
    octave, fraction = np.divmod(number, 2**fraction_bits)
    size = np.ldexp((fraction + 2**fraction_bits) * spacing, octave - 1)
    size = np.where(octave == 0, fraction * spacing, size)
    return np.where(negative, -size, size)


def exponential(reals, signs, parameters):
    real = reals.dtype.type
    octaves = reals * real(struct.unpack("<Bd", parameters)[1])
    exponent = np.rint(octaves - real(0.5))
    root = octaves - exponent + real(1)
    size = np.ldexp((root * root + real(2)) * (real(1) / real(3)), exponent.astype(np.int64))
    return np.where(signs < 0, -size, size)


def end_within(header, end, inwards):
    """The nearest number to one `end` of the valid range that is not beyond it."""
    if header.is_integer:
        if header.dtype.itemsize == 8 and 2**53 <= abs(end) < math.inf:
            return np.nextafter(end, inwards * math.inf)
        return -inwards * np.floor(-inwards * end)
    fraction_bits, smallest = 7, 2.0**-133
    if header.type_number != BF16:
        info = np.finfo(header.number_dtype)
        fraction_bits, smallest = info.nmant, float(info.smallest_subnormal)
    spacing = max(smallest, math.ldexp(1, math.frexp(end)[1] - 1 - fraction_bits))
    return -inwards * np.floor(-inwards * end / spacing) * spacing


def limits(header):
    if header.is_integer:
        info = np.iinfo(header.dtype)
        lowest, highest = float(info.min), math.floor(np.nextafter(info.max + 1.0, 0))
    else:
        is_bf16 = header.type_number == BF16
        highest = float.fromhex("1.fep127") if is_bf16 else float(np.finfo(header.number_dtype).max)
        highest /= 2 if header.map == LOGARITHM else 1
        lowest = -highest
    if header.valid_range:
        lowest = max(lowest, end_within(header, header.valid_range[0], 1))
        highest = min(highest, end_within(header, header.valid_range[1], -1))
    return float(lowest), float(highest)


def narrowed(reals, header, base):
    lowest, highest = limits(header)
    reals = np.clip(reals.astype(F64), lowest - base, highest - base)
    if header.map == REBASE:
        return (np.rint(reals).astype("<i8").view("<u8") + base % 2**64).view(header.dtype)
    if header.type_number == BF16:
        return (reals.astype(F32).view("<u4") >> 16).astype("<u2")
    rounded = header.map == WIDEN and header.dtype.itemsize < 8
    return (np.rint(reals) if rounded else reals).astype(header.number_dtype)


def exceptions(reader, run_count, dtype):
    reader.features.add("exceptions")
    bits = payload(reader, (1, 1, run_count), F64 if dtype.itemsize == 8 else F32)
    lengths = payload(reader, (1, 1, run_count), F32).view("<u4") + 1
    return bits.view(f"<u{bits.itemsize}").astype(f"<u{dtype.itemsize}").view(dtype).repeat(lengths)


def real_dtype(header):
    if header.map == LOGARITHM:
        return np.dtype(f"<f{header.stages[LOGARITHM][0]}")
    return F32 if header.dtype.itemsize <= 2 else F64


def numbers(reader, shape, header):
    if not header.map:
        return payload(reader, shape, header.number_dtype, header.step)
    reader.features.add(f"map {header.map}")
    base = reader.integer(8, signed=True) << 24 if header.map == REBASE else 0
    has_signs = header.map == LOGARITHM and reader.integer(1)
    run_count = reader.varint()
    reals = payload(reader, shape, real_dtype(header), header.step)
    signs = payload(reader, shape, reals.dtype, header.step) if has_signs else 0
    marked = np.isnan(reals)
    reals = np.where(marked, 0, reals)
    if header.map == SHORTEN:
        reals = lengthened(reals, header.stages[SHORTEN])
    if header.map == LOGARITHM:
        reals = exponential(reals, signs, header.stages[LOGARITHM])
    result = narrowed(reals, header, base)
    if run_count:
        result[marked] = exceptions(reader, run_count, result.dtype)
    return result


def carried(reader, shape, header):
    if reader.integer(1) == 0:
        reader.features.add("carried, stored")
        return np.frombuffer(reader.take(math.prod(shape) * header.dtype.itemsize), header.dtype)
    parts = [numbers(reader, shape, header) for _ in range(1 + (header.dtype.kind == "c"))]
    return np.column_stack(parts).ravel().view(header.dtype)


def tile_values(reader, shape, header):
    if header.map or header.dtype.kind == "c":
        return carried(reader, shape, header)
    return payload(reader, shape, header.dtype, header.step)


def three_axes(header):
    slowest_first = header.shape if header.order == "C" else header.shape[::-1]
    *others, rows, columns = [1, 1, *(length for length in slowest_first if length != 1)]
    return math.prod(others), rows, columns


def tiles(view, tile_shape):
    cuts = [
        [slice(start, start + step) for start in range(0, length, step)]
        for length, step in zip(view.shape, tile_shape, strict=True)
    ]
    return (view[box] for box in itertools.product(*cuts))


def stream(reader):
    """The array that a stream holds."""
    header = read_header(reader)
    view = np.empty(three_axes(header), header.dtype)
    starts = []
    for number, tile in enumerate(tiles(view, header.tile_shape)):
        starts.append(reader.position)
        size = reader.integer(4)
        tile[...] = tile_values(reader, tile.shape, header).reshape(tile.shape)
        reader.checksum_since(starts[-1], header.checksum + number)
        assert reader.position == starts[-1] + size
    assert [reader.integer(8) for _ in starts] == starts
    reader.finish()
    array = view.ravel().reshape(header.shape, order=header.order)
    return array.byteswap().view(array.dtype.newbyteorder()) if header.big_endian else array


def frame(reader):
    """The bytes that a frame holds."""
    version, type_number = divmod(reader.integer(1), 16)
    assert version == 1
    dtype = TYPES[type_number]
    count, tail = divmod(reader.varint(), dtype.itemsize)
    lengths = (min(FRAME_TILE, count - first) for first in range(0, count, FRAME_TILE))
    message = b"".join(payload(reader, (1, 1, length), dtype).tobytes() for length in lengths)
    message += reader.take(tail)
    reader.checksum_since(0)
    reader.finish()
    return message
