/* The reference primitives, lane by lane in plain C. */
#define VECTOR_SIZE 16
#define LAYER_PLANES 8
#include "codec/kernels/vector.h"

INLINE shorts prefix_sum_16(shorts value)
{
    UNROLLED (lane, SHORT_LANES - 1)
        value[lane + 1] += value[lane];
    return value;
}

INLINE words prefix_sum_32(words value)
{
    UNROLLED (lane, LANES - 1)
        value[lane + 1] += value[lane];
    return value;
}

INLINE shorts shift_in_16(shorts previous, shorts value)
{
    return (shorts)((words)value << 16 | shift_in_32((words)previous, (words)value) >> 16);
}

INLINE words shift_in_32(words previous, words value)
{
    return (words){previous[3], value[0], value[1], value[2]};
}

INLINE shorts broadcast_last_16(shorts value)
{
    return (shorts){0} + value[SHORT_LANES - 1];
}

INLINE words permute(words value, words index)
{
    return (words){value[index[0]], value[index[1]], value[index[2]], value[index[3]]};
}

INLINE bool any_common_bit(words a, words b)
{
    longs common = (longs)(a & b);
    return (common[0] | common[1]) != 0;
}

INLINE uint32_t nonzero_lanes_32(words value)
{
    return sum_of_lanes((words)(value != 0) & (words){1, 2, 4, 8});
}

INLINE uint32_t nonzero_lanes_64(longs value)
{
    return (uint32_t)(value[0] != 0) | (uint32_t)(value[1] != 0) << 1;
}

INLINE uint32_t max_of_lanes_16(shorts value)
{
    return (uint32_t)larger(max_of_lanes_32((words)value & 0xffff),
                            max_of_lanes_32((words)value >> 16));
}

INLINE uint32_t max_of_lanes_32(words value)
{
    return (uint32_t)larger(larger(value[0], value[1]), larger(value[2], value[3]));
}

INLINE words min_words(words a, words b)
{
    return blend((words)(a < b), a, b);
}

INLINE words max_words(words a, words b)
{
    return blend((words)(a > b), a, b);
}

INLINE shorts min_shorts(shorts a, shorts b)
{
    return (shorts)blend((words)(a < b), (words)a, (words)b);
}

INLINE shorts max_shorts(shorts a, shorts b)
{
    return (shorts)blend((words)(a > b), (words)a, (words)b);
}

INLINE words look_up_16(const uint32_t table[16], words index)
{
    index %= 16;
    return (words){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

INLINE floats min_32(floats a, floats b)
{
    return (floats)blend((words)(a < b), (words)a, (words)b);
}

INLINE floats max_32(floats a, floats b)
{
    return (floats)blend((words)(a > b), (words)a, (words)b);
}

INLINE doubles max_64(doubles a, doubles b)
{
    return (doubles)blend((words)(a > b), (words)a, (words)b);
}

INLINE floats max_magnitude_32(floats a, floats b)
{
    return max_32((floats)((words)a & INT32_MAX), (floats)((words)b & INT32_MAX));
}

INLINE doubles max_magnitude_64(doubles a, doubles b)
{
    return max_64((doubles)((longs)a & INT64_MAX), (doubles)((longs)b & INT64_MAX));
}

INLINE floats square_root_32(floats value)
{
    UNROLLED (lane, LANES)
        value[lane] = sqrtf(value[lane]);
    return value;
}

INLINE doubles square_root_64(doubles value)
{
    UNROLLED (lane, LANES / 2)
        value[lane] = sqrt(value[lane]);
    return value;
}

INLINE shorts low_halves_32(const words pair[2])
{
    words even = low_halves_64((const longs[2]){(longs)pair[0], (longs)pair[1]});
    words odd = low_halves_64((const longs[2]){(longs)pair[0] >> 32, (longs)pair[1] >> 32});
    return (shorts)((even & 0xffff) | odd << 16);
}

INLINE words low_halves_64(const longs pair[2])
{
    words first = (words)pair[0];
    words second = (words)pair[1];
    return (words){first[0], first[2], second[0], second[2]};
}

INLINE void join_halves_32(shorts low, shorts high, words pair[2])
{
    words even = ((words)low & 0xffff) | (words)high << 16;
    words odd = (words)low >> 16 | ((words)high & 0xffff0000U);
    pair[0] = (words){even[0], odd[0], even[1], odd[1]};
    pair[1] = (words){even[2], odd[2], even[3], odd[3]};
}

INLINE void join_halves_64(words low, words high, longs pair[2])
{
    pair[0] = (longs)(words){low[0], high[0], low[1], high[1]};
    pair[1] = (longs)(words){low[2], high[2], low[3], high[3]};
}

INLINE words load_widened(const int16_t *from)
{
    int16_t lanes[LANES];
    memcpy(lanes, (const uint8_t *)from, sizeof lanes);
    return (words)(signed_words){lanes[0], lanes[1], lanes[2], lanes[3]};
}

INLINE void store_past_cache(void *to, words value)
{
    store(to, value);
}

INLINE void finish_stores(void)
{
}

/* Turns four groups of eight bytes into four groups of eight one-byte planes, or back. */
INLINE void transpose_groups(uint8_t groups[BLOCK_LENGTH])
{
    for (size_t at = 0; at < BLOCK_LENGTH; at += VECTOR_SIZE)
        store(groups + at, (words)transpose_bits((longs)load(groups + at)));
}

INLINE unsigned store_layer(const shorts block[BLOCK_SHORTS], uint8_t *planes)
{
    uint16_t source[BLOCK_LENGTH];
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

INLINE void load_layer(const uint8_t *planes, unsigned count, shorts block[BLOCK_SHORTS])
{
    uint8_t groups[BLOCK_LENGTH] = {0};
    for (size_t plane = 0; plane < count; plane++)
        for (size_t group = 0; group < PLANE_SIZE; group++)
            groups[8 * group + plane] = planes[PLANE_SIZE * plane + group];
    transpose_groups(groups);
    uint16_t target[BLOCK_LENGTH];
    for (size_t at = 0; at < BLOCK_LENGTH; at++)
        target[at] = groups[at];
    memcpy(block, target, sizeof target);
}

#define KERNELS haul_kernels_portable
#include "codec/kernels/table.h"
