#include "codec/stages/dedupe.h"

#include "base/integers.h"

/* Gives for each value the last earlier position with the same hash, or 0 if there is none. */
INLINE void find_candidates(struct workspace *work, const uint8_t *values, size_t count,
                            size_t size, uint16_t *candidates)
{
    unsigned bits = hash_bits(count);
    uint16_t *last_seen = memset(work->last_seen, 0, sizeof *last_seen << bits);
#pragma GCC unroll 4
    for (size_t at = 0; at < count; at++) {
        uint16_t *entry = &last_seen[hash_of(load_integer(values + at * size, size), bits)];
        candidates[at] = *entry;
        *entry = (uint16_t)at;
    }
}

INLINE bool are_equal(const uint8_t *values, size_t first, size_t second, size_t size)
{
    return load_integer(values + first * size, size) == load_integer(values + second * size, size);
}

INLINE struct repeat_census take_census(struct workspace *work, const uint8_t *values, size_t count,
                                        size_t size)
{
    struct repeat_census census = {.stride = repeat_sample_stride(count)};
    census.samples = (uint32_t)(count - 1) / census.stride;
    uint8_t *sampled = work->distinct;
    uint16_t *in_run = work->lists[0];
    uint16_t *candidates = work->lists[1];
    for (uint32_t sample = 0; sample < census.samples; sample++) {
        const uint8_t *at = values + repeat_sample_place(sample, census.stride) * size;
        uint64_t value = load_integer(at, size);
        bool continues = value == load_integer(at - size, size);
        put_integer(sampled + sample * size, value, size);
        in_run[sample] = continues;
        census.runs += continues;
    }
    find_candidates(work, sampled, census.samples, size, candidates);
    for (size_t sample = 1; sample < census.samples; sample++)
        census.pairs += !in_run[sample] & are_equal(sampled, sample, candidates[sample], size);
    return census;
}

bool haul_dedupe_promising(struct workspace *work, struct list values, size_t size)
{
    if (!repeats_may_matter(values.count, size))
        return false;
    struct repeat_census census = values.size == sizeof(float)
                                      ? take_census(work, values.at, values.count, sizeof(float))
                                      : take_census(work, values.at, values.count, sizeof(double));
    return dedupe_is_promising(census, values.count, size);
}

/* Lists the positions, below `count`, of the flags that equal `wanted`, and returns how many there
 * are. A table takes four flags at a time, since branches on them would be mispredicted. */
static size_t list_flags(const uint16_t *flags, size_t count, bool wanted, uint16_t *positions)
{
    static const uint16_t set_bits[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t set_counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const uint64_t each_short = 0x0001000100010001U;
    uint16_t *next = positions;
    for (size_t first = 0; first < count; first += FLAGS_PER_WORD) {
        unsigned word = (*flags++ ^ (wanted ? 0 : UINT16_MAX)) & present_in_block(first, count);
#pragma GCC unroll 4
        for (size_t shift = 0; shift < FLAGS_PER_WORD; shift += 4) {
            unsigned four = word >> shift & 0xf;
            put_integer((uint8_t *)next,
                        load_integer(set_bits[four], 8) + (first + shift) * each_short, 8);
            next += set_counts[four];
        }
    }
    return (size_t)(next - positions);
}

/* Sorts the values into repeats and the rest, and counts the repeats. The loops are apart so that
 * no store's address waits for a slow load, which would hold up the loads after it. */
INLINE size_t separate(struct workspace *work, const uint8_t *values, size_t count, size_t size)
{
    uint16_t *flags = work->lists[0];
    uint16_t *distances = work->lists[1];
    uint16_t *positions = work->lists[2];
    uint8_t *distinct = work->distinct;
    find_candidates(work, values, count, size, distances);
    memset(distances + count, 0, FLAGS_PER_WORD * sizeof *distances);
    for (size_t first = 0; first < count; first += FLAGS_PER_WORD) {
        unsigned word = 0;
#pragma GCC unroll 16
        for (size_t at = first + FLAGS_PER_WORD - 1, left = FLAGS_PER_WORD; left > 0; at--, left--)
            word = 2 * word + are_equal(values, at, distances[at], size);
        flags[first / FLAGS_PER_WORD] = (uint16_t)(word & present_in_block(first, count));
    }
    flags[0] &= ~1U; /* the first value has met only itself */
    size_t repeats = list_flags(flags, count, true, positions);
#pragma GCC unroll 4
    for (size_t index = 0; index < repeats; index++)
        distances[index] = (uint16_t)(positions[index] - distances[positions[index]] - 1);
    list_flags(flags, count, false, positions);
#pragma GCC unroll 4
    for (size_t index = 0; index < count - repeats; index++)
        memcpy(distinct + index * size, values + positions[index] * size, size);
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

/* `positions` lists the distinct values, then the repeats. Returns false if a distance reaches
 * before the tile. */
INLINE bool merge(const struct workspace *work, uint8_t *values, size_t count,
                  size_t distinct_count, size_t size)
{
    const uint16_t *distances = work->lists[1];
    const uint16_t *positions = work->lists[2];
    const uint8_t *distinct = work->distinct;
#pragma GCC unroll 4
    for (size_t index = 0; index < distinct_count; index++)
        memcpy(values + positions[index] * size, distinct + index * size, size);
#pragma GCC unroll 4
    for (size_t index = distinct_count; index < count; index++) {
        size_t at = positions[index];
        size_t distance = 1 + (size_t)distances[index - distinct_count];
        if (distance > at)
            return false;
        memcpy(values + at * size, values + (at - distance) * size, size);
    }
    return true;
}

bool haul_dedupe_decode(struct workspace *work, struct reader *in, struct list values)
{
    const uint16_t *flags = work->lists[0];
    uint16_t *positions = work->lists[2];
    if (!haul_pack_decode(work, in, NULL, flag_list(work, values.count)))
        return false;
    size_t count = values.count;
    struct list distinct = {work->distinct, list_flags(flags, count, false, positions),
                            values.size};
    size_t repeats = list_flags(flags, count, true, positions + distinct.count);
    if (distinct.count == 0 ||
        !haul_pack_decode(work, in, NULL, list_of_shorts(work->lists[1], repeats)) ||
        !haul_fold_decode(work, in, distinct))
        return false;
    return values.size == sizeof(float)
               ? merge(work, values.at, count, distinct.count, sizeof(float))
               : merge(work, values.at, count, distinct.count, sizeof(double));
}
