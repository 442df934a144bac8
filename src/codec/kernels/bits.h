/* Kernels that rearrange bits without looking at their meaning. */
#ifndef HAUL_CODEC_KERNELS_BITS_H
#define HAUL_CODEC_KERNELS_BITS_H

#include "codec/kernels/vector.h"

static void split(const void *values, size_t count, uint32_t *low, uint32_t *high)
{
    const uint64_t *source = values;
    for (size_t at = 0; at < count; at += LANES) {
        longs pair[2] = {(longs)load(source + at), (longs)load(source + at + LANES / 2)};
        store(low + at, low_halves_64(pair));
        store(high + at, low_halves_64((longs[2]){pair[0] >> 32, pair[1] >> 32}));
    }
}

static void join(const uint32_t *low, const uint32_t *high, size_t count, void *values)
{
    uint64_t *target = values;
    for (size_t at = 0; at < count; at += LANES) {
        longs pair[2];
        join_halves_64(load(low + at), load(high + at), pair);
        store(target + at, (words)pair[0]);
        store(target + at + LANES / 2, (words)pair[1]);
    }
}

static uint32_t scan(const uint32_t *source, size_t count, size_t *sign_changes)
{
    words seen = {0};
    words changes = {0};
    size_t at = 1;
    for (; at + LANES <= count; at += LANES) {
        seen |= load(source + at);
        changes += (load(source + at) ^ load(source + at - 1)) >> 31;
    }
    uint32_t all = source[0];
    for (size_t lane = 0; lane < LANES; lane++)
        all |= seen[lane];
    *sign_changes = sum_of_lanes(changes);
    for (; at < count; at++) {
        all |= source[at];
        *sign_changes += (source[at] ^ source[at - 1]) >> 31;
    }
    return all;
}

static void fold_words(const uint32_t *source, size_t count, struct fold fold, uint32_t *folded)
{
    for (size_t at = 0; at < count; at += LANES) {
        words value = load(source + at);
        store(folded + at, FOLDED(value, fold));
    }
}

static void unfold_words(const uint32_t *folded, size_t count, struct fold fold, uint32_t *target)
{
    for (size_t at = 0; at < count; at += LANES) {
        words value = load(folded + at) + fold.base;
        store(target + at, UNFOLDED(value, fold));
    }
}

/* Sets `size` bytes, at least two, to a pattern that repeats within a vector. */
INLINE void fill_bytes(void *start, size_t size, words pattern)
{
    uint8_t *target = start;
    for (; size > VECTOR_SIZE; size -= VECTOR_SIZE, target += VECTOR_SIZE)
        store(target, pattern);
    store(target, blend(first_shorts((ptrdiff_t)size / 2), pattern, load(target)));
}

/* Lists the positions of the set bits, and returns how many there are. Branches on such data are
 * mispredicted, so empty masks are filtered out without any, and bits are taken three at a time. */
static size_t list_set_bits(const uint32_t *masks, size_t count, uint16_t *positions)
{
    uint16_t busy[MAX_TILE_LENGTH / BLOCK_LENGTH + 2];
    size_t busy_count = 0;
    for (size_t block = 0; block < count; block++) {
        busy[busy_count] = (uint16_t)block;
        busy_count += masks[block] != 0;
    }
    uint16_t *next = positions;
    for (size_t index = 0; index < busy_count; index++) {
        uint64_t bits = masks[busy[index]];
        size_t first = (size_t)busy[index] * BLOCK_LENGTH;
        uint16_t *at = next;
        next += __builtin_popcountll(bits);
        while (bits) {
            UNROLLED (slot, 3) {
                *at++ = (uint16_t)(first + (size_t)__builtin_ctzll(bits | 1ULL << BLOCK_LENGTH));
                bits &= bits - 1;
            }
        }
    }
    return (size_t)(next - positions);
}

static size_t planes_size(const uint16_t *widths, size_t count, unsigned max_width)
{
    words total = {0};
    shorts too_wide = {0};
    for (size_t at = 0; at < count; at += SHORT_LANES) {
        words pairs = load(widths + at) & first_shorts((ptrdiff_t)(count - at));
        total += (pairs & 0xffff) + (pairs >> 16);
        too_wide |= (shorts)((shorts)pairs > (uint16_t)max_width);
    }
    return nonzero_lanes_32((words)too_wide) ? SIZE_MAX : PLANE_SIZE * (size_t)sum_of_lanes(total);
}

#endif
