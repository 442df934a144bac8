/* The reference primitives, lane by lane in plain C. */
#define VECTOR_SIZE 16
#define LAYER_PLANES 8
#include "codec/kernels/vector.h"

#define EACH_LANE(lane) for (unsigned lane = 0; (lane) < LANES; (lane)++)

INLINE words prefix_sum(words value)
{
    for (unsigned lane = 1; lane < LANES; lane++)
        value[lane] += value[lane - 1];
    return value;
}

INLINE words broadcast_last(words value)
{
    return splat(value[LANES - 1]);
}

INLINE words permute(words value, words index)
{
    words result = {0};
    EACH_LANE (lane)
        result[lane] = value[index[lane]];
    return result;
}

INLINE bool any_common_bit(words a, words b)
{
    longs common = (longs)(a & b);
    return (common[0] | common[1]) != 0;
}

INLINE uint32_t true_lanes_32(words comparison)
{
    return sum_of_lanes(comparison & (splat(1) << lane_numbers()));
}

INLINE uint32_t true_lanes_64(longs comparison)
{
    return (uint32_t)((comparison[0] & 1) | (comparison[1] & 2));
}

INLINE uint32_t sum_of_lanes(words value)
{
    return prefix_sum(value)[LANES - 1];
}

INLINE uint32_t max_of_lanes(words value)
{
    size_t result = 0;
    EACH_LANE (lane)
        result = larger(result, value[lane]);
    return (uint32_t)result;
}

INLINE words max_words(words a, words b)
{
    return blend((words)(a > b), a, b);
}

INLINE floats max_32(floats a, floats b)
{
    return (floats)blend((words)(a > b), (words)a, (words)b);
}

INLINE doubles max_64(doubles a, doubles b)
{
    return (doubles)blend((words)(a > b), (words)a, (words)b);
}

INLINE words low_halves(const longs pair[2])
{
    return (words){((words)pair[0])[0], ((words)pair[0])[2], ((words)pair[1])[0],
                   ((words)pair[1])[2]};
}

INLINE words high_halves(const longs pair[2])
{
    return low_halves((longs[2]){pair[0] >> 32, pair[1] >> 32});
}

INLINE void join_halves(words low, words high, longs pair[2])
{
    pair[0] = (longs)(words){low[0], high[0], low[1], high[1]};
    pair[1] = (longs)(words){low[2], high[2], low[3], high[3]};
}

/* Turns four groups of eight bytes into four groups of eight one-byte planes, or back. */
INLINE void transpose_groups(uint8_t groups[BLOCK_LENGTH])
{
    for (size_t at = 0; at < BLOCK_LENGTH; at += VECTOR_SIZE)
        store(groups + at, (words)transpose_bits((longs)load(groups + at)));
}

INLINE unsigned store_layer(const words block[BLOCK_VECTORS], uint8_t *planes)
{
    uint32_t source[BLOCK_LENGTH];
    uint8_t groups[BLOCK_LENGTH];
    uint8_t used = 0;
    memcpy(source, block, sizeof source);
    for (size_t at = 0; at < BLOCK_LENGTH; at++) {
        groups[at] = (uint8_t)source[at];
        used |= groups[at];
    }
    transpose_groups(groups);
    for (size_t plane = 0; plane < LAYER_PLANES; plane++)
        for (size_t group = 0; group < PLANE_SIZE; group++)
            planes[PLANE_SIZE * plane + group] = groups[8 * group + plane];
    return bit_length(used);
}

INLINE void load_layer(const uint8_t *planes, unsigned count, words block[BLOCK_VECTORS])
{
    uint8_t groups[BLOCK_LENGTH] = {0};
    for (size_t plane = 0; plane < count; plane++)
        for (size_t group = 0; group < PLANE_SIZE; group++)
            groups[8 * group + plane] = planes[PLANE_SIZE * plane + group];
    transpose_groups(groups);
    uint32_t target[BLOCK_LENGTH];
    for (size_t at = 0; at < BLOCK_LENGTH; at++)
        target[at] = groups[at];
    memcpy(block, target, sizeof target);
}

#define KERNELS haul_kernels_portable
#include "codec/kernels/table.h"
