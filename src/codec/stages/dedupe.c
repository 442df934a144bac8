#include "codec/stages/dedupe.h"

#include "base/integers.h"

enum {
    FLAGS_PER_WORD = 16,
    FLAG_BITS = 1,
    MIN_VALUES = 64,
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

/* Estimated shares of a tile's values. */
struct redundancy {
    double runs;    /* equal to the one before */
    double repeats; /* of the others, equal to an earlier one */
};

/* If a share p of n values are repeats, then s samples hold about p s^2 / n pairs. So 6 sqrt(n)
 * samples find several wherever p is large enough to matter. */
INLINE struct redundancy sample_redundancy(struct workspace *work, const uint8_t *values,
                                           size_t count, size_t size)
{
    size_t stride = larger(1, ((size_t)1 << bit_length((uint32_t)count) / 2) / 6);
    size_t samples = (count - 1) / stride;
    unsigned bits = clear_table(work, samples);
    size_t runs = 0;
    size_t pairs = 0;
    for (size_t sample = 0; sample < samples; sample++) {
        size_t at = 1 + sample * stride + (hash(sample * sample, 16) * stride >> 16);
        bool in_run =
            load_integer(values + at * size, size) == load_integer(values + (at - 1) * size, size);
        runs += in_run;
        pairs += !in_run & (find_earlier(work->last_seen, bits, values, at, size) > 0);
    }
    /* With c earlier copies of a value on average, it has at least one with chance c / (1 + c). */
    double copies = (double)(pairs * stride) / (double)(samples - runs + 1);
    return (struct redundancy){(double)runs / (double)samples, copies / (1 + copies)};
}

bool haul_dedupe_promising(struct workspace *work, struct list values, size_t size)
{
    const double worthwhile = 0.06; /* of the size, for a stage this slow */
    if (values.count < MIN_VALUES || size < values.count)
        return false;
    struct redundancy found =
        values.size == sizeof(float)
            ? sample_redundancy(work, values.at, values.count, sizeof(float))
            : sample_redundancy(work, values.at, values.count, sizeof(double));
    if (found.runs > 0.125) /* each end of a run widens a whole block */
        return true;
    double bits = 8 * (double)size / (double)values.count;
    return found.repeats * (bits - DISTANCE_BITS) - FLAG_BITS > worthwhile * bits;
}

/* Sorts the values into repeats and the rest, and counts the repeats. Neither loop branches on the
 * data. They are apart so that the table's stores do not wait on its loads. */
INLINE size_t separate(struct workspace *work, const uint8_t *values, size_t count, size_t size)
{
    unsigned bits = clear_table(work, count);
    uint16_t *last_seen = work->last_seen;
    uint16_t *distances = work->lists[1];
    uint16_t *flags = work->lists[0];
    uint8_t *distinct = work->distinct;
#pragma GCC unroll 4
    for (size_t at = 0; at < count; at++)
        distances[at] = (uint16_t)find_earlier(last_seen, bits, values, at, size);
    memset(distances + count, 0, FLAGS_PER_WORD * sizeof *distances);
    size_t repeats = 0;
    for (size_t first = 0; first < count; first += FLAGS_PER_WORD) {
        unsigned word = 0;
#pragma GCC unroll 16
        for (size_t lane = 0; lane < FLAGS_PER_WORD; lane++) {
            size_t at = first + lane;
            unsigned distance = distances[at];
            distances[repeats] = (uint16_t)(distance - 1);
            memcpy(distinct + (at - repeats) * size, values + at * size, size);
            word |= (unsigned)(distance > 0) << lane;
            repeats += distance > 0;
        }
        *flags++ = (uint16_t)word;
    }
    return repeats;
}

static struct list flag_list(const struct workspace *work, size_t count)
{
    return list_of_shorts(work->lists[0], divide_up(count, FLAGS_PER_WORD));
}

uint8_t *haul_dedupe_encode(struct workspace *work, struct list values, uint8_t *out)
{
    size_t repeats = values.size == sizeof(float)
                         ? separate(work, values.at, values.count, sizeof(float))
                         : separate(work, values.at, values.count, sizeof(double));
    out = haul_pack_encode(work, flag_list(work, values.count), NULL, out);
    out = haul_pack_encode(work, list_of_shorts(work->lists[1], repeats), NULL, out);
    struct list distinct = {work->distinct, values.count - repeats, values.size};
    return haul_fold_encode(work, distinct, &(struct predictor){1, {1}}, out);
}

static uint32_t flags_of_block(const struct workspace *work, size_t first, size_t count)
{
    uint32_t flags = (uint32_t)load_integer(work->lists[0] + first / FLAGS_PER_WORD, sizeof flags);
    return flags & present_in_block(first, count);
}

/* Returns false if a distance reaches before the tile. */
INLINE bool merge(const struct workspace *work, uint8_t *values, size_t count, size_t size)
{
    const uint16_t *distances = work->lists[1];
    const uint8_t *distinct = work->distinct;
    for (size_t first = 0; first < count; first += BLOCK_LENGTH) {
        uint32_t flags = flags_of_block(work, first, count);
        uint32_t present = present_in_block(first, count);
        for (uint32_t left = present & ~flags; left; left &= left - 1, distinct += size)
            memcpy(values + (first + (size_t)__builtin_ctz(left)) * size, distinct, size);
        for (uint32_t left = flags; left; left &= left - 1) {
            size_t at = first + (size_t)__builtin_ctz(left);
            size_t distance = 1 + (size_t)*distances++;
            if (distance > at)
                return false;
            memcpy(values + at * size, values + (at - distance) * size, size);
        }
    }
    return true;
}

bool haul_dedupe_decode(struct workspace *work, struct reader *in, struct list values)
{
    if (!haul_pack_decode(work, in, NULL, flag_list(work, values.count)))
        return false;
    size_t repeats = 0;
    for (size_t first = 0; first < values.count; first += BLOCK_LENGTH)
        repeats += (size_t)__builtin_popcount(flags_of_block(work, first, values.count));
    struct list distinct = {work->distinct, values.count - repeats, values.size};
    if (distinct.count == 0 ||
        !haul_pack_decode(work, in, NULL, list_of_shorts(work->lists[1], repeats)) ||
        !haul_fold_decode(work, in, distinct))
        return false;
    return values.size == sizeof(float) ? merge(work, values.at, values.count, sizeof(float))
                                        : merge(work, values.at, values.count, sizeof(double));
}
