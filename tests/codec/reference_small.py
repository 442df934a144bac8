"""The interpolated payload of docs/format-small.md, a function a section, for reference.py."""

import itertools
from dataclasses import dataclass

import numpy as np

PLANES, ROWS, COLUMNS = range(3)
FLOATING, HAS_EXCEPTIONS = 1, 2
LANES = 16
TOKENS = 12
SLOTS = 4096
LOWEST_STATE = 2**16
TOKEN_STARTS = [None, 0, 1, 2, 3, 5, 7, 11, 15, 31, 63, 0]
TOKEN_WIDTHS = [None, 1, 1, 1, 2, 2, 3, 3, 5, 6, 9, 23]
MIN_FITTED = 2048
TERM_UNITS = 2.0 ** np.array([-7, -8, -10, -8, -7])
STANDARD_CLUES = 2.0 ** np.array([-5, -6, -7, -3, -3])
MARGIN = 3


def array_of(reader, count, dtype):
    return np.frombuffer(reader.take(count * np.dtype(dtype).itemsize), dtype)


def words_of(reader, dtype):
    return iter(np.frombuffer(reader.take(reader.varint()), dtype).tolist())


class Bits:
    """Raw bits. A lane's spare bits keep their 1 above them."""

    def __init__(self, reader):
        self.words = words_of(reader, "<u4")
        self.spares = array_of(reader, LANES, "<u4").tolist()

    def take(self, lane, width):
        spare = self.spares[lane]
        count = spare.bit_length() - 1
        if count < width:
            spare = spare % 2**count + ((2**32 + next(self.words)) << count)
        self.spares[lane], bits = divmod(spare, 2**width)
        return bits

    def take_tile(self, widths):
        places = np.ndenumerate(widths)
        bits = [self.take(place[COLUMNS] % LANES, int(width)) for place, width in places]
        self.finish()
        return np.reshape(bits, widths.shape)

    def finish(self):
        assert not list(self.words)
        assert self.spares == [1] * LANES


def frequencies(roots):
    total = sum(root**2 for root in roots)
    shares = [max(1, (SLOTS * root**2 + total // 2) // total) if root else 0 for root in roots]
    shares[0] = max(1, shares[0])
    shares[roots.index(max(roots))] += SLOTS - sum(shares)
    return shares


def slot_table(reader):
    """For each slot of a context: its token, that token's frequency and its first slot."""
    roots = list(reader.take(reader.integer(1)).ljust(TOKENS, b"\0"))
    table = []
    for token, frequency in reversed(list(enumerate(frequencies(roots)))):
        table += [(token, frequency, len(table))] * frequency
    return table


class Coder:
    def __init__(self, reader):
        self.features = reader.features
        self.tables = {context: slot_table(reader) for context in range(1, 16)}
        self.words = words_of(reader, "<u2")
        self.states = array_of(reader, 2 * LANES, "<u4").reshape(2, LANES).tolist()
        self.turns = itertools.cycle(self.states)
        self.bits = Bits(reader)

    def token(self, states, lane, context):
        quotient, slot = divmod(states[lane], SLOTS)
        token, frequency, first = self.tables[context][slot]
        state = frequency * quotient + slot - first
        states[lane] = state if state >= LOWEST_STATE else (state << 16) + next(self.words)
        return token

    def residual(self, lane, token, shift):
        self.features.add(f"token {token}" + (", shifted" if shift else ""))
        if token == 0:
            return 0
        place, negative = divmod(self.bits.take(lane, min(TOKEN_WIDTHS[token] + shift, 23)), 2)
        magnitude = (TOKEN_STARTS[token] << shift) + 1 + place
        return -magnitude if negative else magnitude

    def row(self, contexts, shifts, excepted):
        residuals = np.zeros(len(contexts), np.int64)
        for first in range(0, len(contexts), LANES):
            states = next(self.turns)
            for lane in np.flatnonzero(~excepted[first : first + LANES]).tolist():
                token = self.token(states, lane, int(contexts[first + lane]))
                residuals[first + lane] = self.residual(lane, token, int(shifts[first + lane]))
        return residuals

    def finish(self):
        assert not list(self.words)
        assert self.states == [[LOWEST_STATE] * LANES] * 2
        self.bits.finish()


def mask_numbers(reader):
    count = LANES * reader.varint()
    coder = Coder(reader)
    residuals = coder.row(np.ones(count), np.zeros(count), np.zeros(count, bool))
    coder.finish()
    return iter(np.where(residuals < 0, -2 * residuals - 1, 2 * residuals).tolist())


def differences(numbers, shape):
    changes = np.zeros(shape, bool)
    place = next(numbers)
    while place != changes.size:
        changes.flat[place] = True
        place += 1 + next(numbers)
    return np.logical_xor.accumulate(changes.ravel()).reshape(shape)


def mask(reader, shape):
    planes, rows, columns = shape
    numbers = mask_numbers(reader)
    bits = np.zeros((planes, rows, columns + -columns % LANES), bool)
    for number, plane in enumerate(bits):
        back = next(numbers)
        assert back <= number
        reader.features.add(f"mask back {back}")
        differs = differences(numbers, plane.shape)
        plane[...] = differs ^ bits[number - back] if back else np.logical_xor.accumulate(differs)
    assert not bits[..., columns:].any()
    return bits[..., :columns]


@dataclass
class Scale:
    """The top and the centre are in quanta."""

    quantum: np.float32
    top: np.float32
    centre: np.float32


def weights(reader, count):
    """The terms and the clues of a pass of `count` odd positions."""
    reader.features.add("standard weights" if count < MIN_FITTED else "fitted weights")
    if count < MIN_FITTED:
        return np.zeros(5, np.float32), np.float32(STANDARD_CLUES)
    terms, codes = array_of(reader, 5, "i1") * TERM_UNITS, array_of(reader, 5, "u1").astype(int)
    clues = np.where(codes == 0, 0, np.ldexp(1 + codes % 8 / 8, codes // 8 - 14))
    return np.float32(terms), np.float32(clues)


def along(array, axis, start=None, stop=None, step=None):
    return array[(slice(None),) * axis + (slice(start, stop, step),)]


def with_margins(heads, axis):
    heads = np.moveaxis(heads, axis, 0)
    step = min(1, len(heads) - 1)
    distances = np.arange(1, MARGIN + 1, dtype=np.float32)[:, None, None]
    before = heads[0] + distances[::-1] * (heads[0] - heads[step])
    after = heads[-1] + distances * (heads[-1] - heads[-1 - step])
    return np.moveaxis(np.concatenate([before, heads, after]), 0, axis)


def surroundings(known, axis, count):
    """What the known heads say of the `count` odd positions along `axis`."""
    known = with_margins(known, COLUMNS)
    if axis != COLUMNS:
        known = with_margins(known, axis)
    taps = {j: along(known, axis, MARGIN + j, MARGIN + j + count) for j in range(-2, 4)}
    inner = taps[0] + taps[1]
    if axis == COLUMNS:
        beside = inner + inner
        beside[:, 1:-1] = inner[:, :-2] + inner[:, 2:]
    else:
        beside = inner[..., MARGIN - 1 : -MARGIN - 1] + inner[..., MARGIN + 1 : 1 - MARGIN]
        taps = {j: tap[..., MARGIN:-MARGIN] for j, tap in taps.items()}
    inner, middle = taps[0] + taps[1], taps[-1] + taps[2]
    cubic = inner - middle
    quintic = ((taps[-2] + taps[3]) - middle) + (cubic + cubic)
    return np.stack([inner, cubic, quintic, beside, taps[0] - taps[1]], axis=COLUMNS)


def earlier_residuals(residuals, plane, row):
    above = residuals[plane, row - 1] if row > 0 else np.zeros_like(residuals[plane, row])
    if len(residuals) > 1:
        return above, residuals[plane - 1, row] if plane > 0 else above
    return above, residuals[plane, row - 2] if row > 1 else above


def guesses(around, above, excepted, terms, scale):
    inner, cubic, quintic, beside, _ = around
    level = (1 + terms[0]) / 2 - 2 * terms[3]
    guess = ((inner * level + -terms[0] * scale.centre) + beside * terms[3]) + (
        (cubic * (1 / 16 + terms[1]) + above * terms[4]) + quintic * terms[2]
    )
    guess = np.clip(np.where(excepted, inner / 2, guess), 0, scale.top)
    return np.rint(guess * scale.quantum) / scale.quantum


def contexts_and_shifts(around, above, behind, clues):
    _, _, quintic, _, slope = abs(around)
    earlier = abs(above) * clues[3] + abs(behind) * clues[4]
    spread = ((clues[0] + slope * clues[1]) + earlier) + quintic * clues[2]
    rank = spread.view(np.int32) >> 22
    small = spread < 2
    return np.where(small, rank - 240, 14 + rank % 2), np.where(small, 0, rank // 2 - 127)


def odd_heads(coder, around, excepted, terms, clues, scale):
    heads, residuals = np.zeros((2, *excepted.shape), np.float32)
    for row in np.ndindex(excepted.shape[:COLUMNS]):
        above, behind = earlier_residuals(residuals, *row)
        contexts, shifts = contexts_and_shifts(around[row], above, behind, clues)
        residuals[row] = coder.row(contexts, shifts, excepted[row])
        heads[row] = guesses(around[row], above, excepted[row], terms, scale) + residuals[row]
    return heads


def halvings(reader, heads, excepted):
    """For each pass: its axis, and views of the known heads, the odd heads and their mask."""
    passes = []
    while heads.size > 1:
        axis = reader.integer(1)
        odd_views = [along(array, axis, 1, step=2) for array in (heads, excepted)]
        heads, excepted = (along(array, axis, step=2) for array in (heads, excepted))
        passes.append((axis, heads, *odd_views))
    return passes[::-1]


def pyramid(reader, excepted, scale):
    heads = np.zeros(excepted.shape, np.float32)
    passes = halvings(reader, heads, excepted)
    heads[0, 0, 0] = reader.varint() / scale.quantum
    models = [weights(reader, odd.size) for _, _, odd, _ in passes]
    coder = Coder(reader)
    for (axis, known, odd, odd_mask), model in zip(passes, models, strict=True):
        reader.features.add(f"axis {axis}, {'even' if known.shape == odd.shape else 'odd'}")
        around = surroundings(known, axis, odd.shape[axis])
        odd[...] = odd_heads(coder, around, odd_mask, *model, scale)
    coder.finish()
    return (np.clip(heads, 0, scale.top) * scale.quantum).astype(np.int64)


class Lattice:
    has_low_words = False

    def __init__(self, reader, dtype):
        self.dtype, self.base = dtype, reader.integer(8, signed=True)
        self.step, self.offset = array_of(reader, 2, "<f8").astype(dtype)
        self.tail_bits = reader.integer(1)
        self.has_tails = self.tail_bits > 0
        reader.features.add(f"step {self.step}" + (" with an offset" if self.offset else ""))
        reader.features.add(f"lattice of {dtype}" + (" with tails" if self.has_tails else ""))

    def tail_widths(self, heads):
        return np.full(heads.shape, self.tail_bits)

    def values(self, heads, tails, _):
        codes = self.base + (heads << self.tail_bits) + tails
        return codes.astype(self.dtype) * self.step + self.offset


class Floating:
    has_tails = True

    def __init__(self, reader, dtype):
        self.dtype, self.base = dtype, reader.integer(8, signed=True)
        self.exponent, self.zero_bits = reader.integer(2), reader.integer(1)
        self.has_low_words = dtype.itemsize == 8
        self.fraction_bits = (20 if self.has_low_words else 23) - self.zero_bits
        reader.features.add(f"floating {dtype}" + (" with zero bits" if self.zero_bits else ""))

    def counts_and_logarithms(self, heads):
        counts = abs(self.base + heads)
        return counts, np.frexp(counts - 1)[1].astype(np.int64) - 1

    def tail_widths(self, heads):
        counts, logarithms = self.counts_and_logarithms(heads)
        cases = [counts == 0, counts == 1]
        return np.select(cases, [0, 31 - self.zero_bits], self.fraction_bits - logarithms)

    def values(self, heads, tails, low_words):
        counts, logarithms = self.counts_and_logarithms(heads)
        leading = (self.exponent + logarithms - 1) << self.fraction_bits
        leading += (counts - 1) << (self.fraction_bits - logarithms)
        magnitudes = np.where(counts > 1, leading, 0) + tails
        words = ((magnitudes << self.zero_bits) + (self.base + heads < 0) * 2**31).astype("<u4")
        if self.has_low_words:
            words = np.column_stack([low_words.view("<u4"), words.ravel()])
        return words.view(self.dtype).reshape(heads.shape)


def upright(reader, shape, dtype, payload):
    flags, quantum = reader.integer(1), np.float32(2 ** reader.integer(1))
    scale = Scale(quantum, reader.varint() / quantum, reader.varint() / quantum)
    reader.features.add("fine quantum" if quantum > 1 else "whole quantum")
    mapping = (Floating if flags & FLOATING else Lattice)(reader, dtype)
    excepted, exceptions = np.zeros(shape, bool), []
    if flags & HAS_EXCEPTIONS:
        excepted = mask(reader, shape)
        exceptions = payload(reader, (1, 1, int(excepted.sum())), dtype)
    low_words = payload(reader, shape, np.dtype("<f4")) if mapping.has_low_words else None
    bits = Bits(reader) if mapping.has_tails else None
    heads = pyramid(reader, excepted, scale)
    tails = bits.take_tile(np.where(excepted, 0, mapping.tail_widths(heads))) if bits else 0
    values = mapping.values(heads, tails, low_words)
    values[excepted] = exceptions
    return values


def interpolated(reader, shape, dtype, payload):
    """The values of a tile, in order. `payload` reads the inner payloads."""
    planes, rows, columns = shape
    axis = COLUMNS if columns >= LANES else PLANES if planes > rows else ROWS
    reader.features.add(f"columns from axis {axis}")
    values = np.empty(shape, dtype)
    turned = values.swapaxes(axis, COLUMNS)
    turned[...] = upright(reader, turned.shape, dtype, payload)
    return values.ravel()
