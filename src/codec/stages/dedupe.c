#include "codec/stages/dedupe.h"

#include "base/integers.h"

enum {
    MIN_VALUES = 64,
    TELLING_PAIRS = 3,
    DISTANCE_BITS = 14, /* what a repeat usually costs */
};

/* Fibonacci hashing. A float's variety may lie in its high bits alone, so those are mixed down. */
static size_t hash(uint64_t value, unsigned bits)
{
    return ((value ^ value >> 29) * 0x9e3779b97f4a7c15U) >> (64 - bits);
}

/* Empties a table for `count` values, at most half full, and returns its size in bits. */
static unsigned clear_table(struct workspace *work, size_t count)
{
    unsigned bits = bit_length((uint32_t)count - 1) + 1;
    memset(work->last_seen, 0, sizeof *work->last_seen << bits);
    return bits;
}

/* Returns the distance back to an equal value, or 0 if the table remembers none. */
INLINE size_t find_earlier(uint16_t *last_seen, unsigned bits, const uint8_t *values, size_t at,
                           size_t size)
{
    uint64_t value = load_integer(values + at * size, size);
    uint16_t *entry = &last_seen[hash(value, bits)];
    size_t earlier = *entry;
    *entry = (uint16_t)at;
    return (at - earlier) & -(size_t)(load_integer(values + earlier * size, size) == value);
}

/* If a share p of n values are repeats, then s samples hold about p s^2 / n pairs. So 6 sqrt(n)
 * samples find a few wherever p is a tenth or more. */
INLINE size_t count_sampled_pairs(struct workspace *work, const uint8_t *values, size_t count,
                                  size_t size)
{
    size_t stride = larger(1, ((size_t)1 << bit_length((uint32_t)count) / 2) / 6);
    size_t samples = count / stride;
    unsigned bits = clear_table(work, samples);
    size_t pairs = 0;
    for (size_t sample = 0; sample < samples; sample++) {
        size_t jitter = hash(sample * sample, 16) * stride >> 16;
        pairs += find_earlier(work->last_seen, bits, values, sample * stride + jitter, size) > 0;
    }
    return pairs;
}

bool haul_dedupe_promising(struct workspace *work, struct values values, size_t size)
{
    if (values.count < MIN_VALUES || 8 * size < DISTANCE_BITS * values.count)
        return false;
    size_t pairs = values.size == sizeof(float)
                       ? count_sampled_pairs(work, values.at, values.count, sizeof(float))
                       : count_sampled_pairs(work, values.at, values.count, sizeof(double));
    return pairs >= TELLING_PAIRS;
}

/* Sorts the values into repeats and the rest without branching on them, and counts the repeats. */
INLINE size_t separate(struct workspace *work, const uint8_t *values, size_t count, size_t size)
{
    unsigned bits = clear_table(work, count);
    uint16_t *last_seen = work->last_seen;
    uint32_t *distances = work->lists[1];
    uint8_t *distinct = work->distinct;
    size_t repeats = 0;
    for (size_t first = 0; first < count; first += BLOCK_LENGTH) {
        size_t length = smaller(count - first, BLOCK_LENGTH);
        uint32_t flags = 0;
        for (size_t lane = 0; lane < length; lane++) {
            size_t at = first + lane;
            size_t distance = find_earlier(last_seen, bits, values, at, size);
            distances[repeats] = (uint32_t)distance - 1;
            memcpy(distinct + (at - repeats) * size, values + at * size, size);
            flags |= (uint32_t)(distance > 0) << lane;
            repeats += distance > 0;
        }
        work->lists[0][first / BLOCK_LENGTH] = flags;
    }
    return repeats;
}

uint8_t *haul_dedupe_encode(struct workspace *work, struct values values, uint8_t *out)
{
    size_t repeats = values.size == sizeof(float)
                         ? separate(work, values.at, values.count, sizeof(float))
                         : separate(work, values.at, values.count, sizeof(double));
    out = haul_pack_encode(work, work->lists[0], divide_up(values.count, BLOCK_LENGTH), NULL, NULL,
                           out);
    out = haul_pack_encode(work, work->lists[1], repeats, NULL, NULL, out);
    struct values distinct = {work->distinct, values.count - repeats, values.size};
    return haul_fold_encode(work, distinct, &(struct predictor){1, {1}}, NULL, out);
}

/* The mask of the values that exist in the block at `first`. */
static uint32_t present_in(size_t first, size_t count)
{
    return (uint32_t)(((uint64_t)1 << smaller(count - first, BLOCK_LENGTH)) - 1);
}

/* Returns false if a distance reaches before the tile. */
INLINE bool merge(const struct workspace *work, uint8_t *values, size_t count, size_t size)
{
    const uint32_t *distances = work->lists[1];
    const uint8_t *distinct = work->distinct;
    for (size_t first = 0; first < count; first += BLOCK_LENGTH) {
        uint32_t flags = work->lists[0][first / BLOCK_LENGTH];
        uint32_t present = present_in(first, count);
        for (uint32_t left = present & ~flags; left; left &= left - 1, distinct += size)
            memcpy(values + (first + (size_t)__builtin_ctz(left)) * size, distinct, size);
        for (uint32_t left = present & flags; left; left &= left - 1) {
            size_t at = first + (size_t)__builtin_ctz(left);
            size_t distance = 1 + (size_t)*distances++;
            if (distance > at)
                return false;
            memcpy(values + at * size, values + (at - distance) * size, size);
        }
    }
    return true;
}

static size_t count_flags(const uint32_t *flags, size_t count)
{
    size_t set = 0;
    for (size_t first = 0; first < count; first += BLOCK_LENGTH)
        set += (size_t)__builtin_popcount(flags[first / BLOCK_LENGTH] & present_in(first, count));
    return set;
}

bool haul_dedupe_decode(struct workspace *work, struct reader *in, const struct box *ahead,
                        struct values values)
{
    size_t blocks = divide_up(values.count, BLOCK_LENGTH);
    if (!haul_pack_decode(work, in, blocks, NULL, NULL, work->lists[0]))
        return false;
    size_t repeats = count_flags(work->lists[0], values.count);
    struct values distinct = {work->distinct, values.count - repeats, values.size};
    if (distinct.count == 0 || !haul_pack_decode(work, in, repeats, NULL, NULL, work->lists[1]) ||
        !haul_fold_decode(work, in, ahead, distinct))
        return false;
    return values.size == sizeof(float) ? merge(work, values.at, values.count, sizeof(float))
                                        : merge(work, values.at, values.count, sizeof(double));
}
