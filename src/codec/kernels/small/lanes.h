/* The further primitives that `small` needs: sets of lanes, and lookups in small tables.
 *
 * An instruction set that has mask registers defines HAS_LANE_MASKS, the type `lane_set` and all of
 * these. For the others a set is a vector, and this file supplies what depends on that.
 *
 * A lane that is shifted by 32 or more gets any value, so it is always one that is discarded. */
#ifndef HAUL_CODEC_KERNELS_SMALL_LANES_H
#define HAUL_CODEC_KERNELS_SMALL_LANES_H

#include "codec/kernels/vector.h"

enum {
    PARTS = GROUP / LANES, /* vectors in a group */
};

/* GCC would apply the pragma of a loop that runs once to the loop around it. */
#if VECTOR_SIZE == 64
#define EACH_PART(part) for (size_t part = 0; (part) < 1; (part)++)
#else
#define EACH_PART(part) UNROLLED (part, PARTS)
#endif

INLINE floats load_floats(const float *from)
{
    return (floats)load(from);
}

INLINE floats splat_float(float value)
{
    return value - (floats){0};
}

INLINE floats absolute(floats value)
{
    return (floats)((words)value & INT32_MAX);
}

INLINE floats to_floats(words value)
{
    return __builtin_convertvector((signed_words)value, floats);
}

/* Only for values that fit, since CPUs differ on others. */
INLINE words to_words(floats value)
{
    return (words) __builtin_convertvector(value, signed_words);
}

/* All ones in the lanes whose top bit is set. */
INLINE words sign_mask(words value)
{
    return (words)((signed_words)value >> 31);
}

INLINE words low_bits(words value, words count)
{
    return value & ~(splat(UINT32_MAX) << count);
}

/* The position of the highest set bit of a number below 2^24; -127 for 0. */
INLINE words top_bit(words value)
{
    return ((words)to_floats(value) >> 23) - 127;
}

#ifndef HAS_LANE_MASKS

typedef words lane_set;

/* Compares without sign. */
INLINE lane_set lanes_below(words a, words b)
{
    return (words)(a < b);
}

INLINE lane_set lanes_sharing_bits(words a, words b)
{
    return (words)((a & b) != 0);
}

/* Lane i is in the set if bit i is. */
INLINE lane_set lanes_of_bits(uint32_t bits)
{
    return lanes_sharing_bits(splat(bits), splat(1) << lane_numbers());
}

INLINE words load_shorts(const void *from)
{
    return load_widened(from) & UINT16_MAX;
}

INLINE words pick(lane_set lanes, words if_set, words if_clear)
{
    return blend(lanes, if_set, if_clear);
}

INLINE size_t count_lanes(lane_set lanes)
{
    return (size_t)__builtin_popcount(nonzero_lanes_32(lanes));
}

/* Deals the first lanes of `value` to `lanes`, in order. The others are zero. */
INLINE words expand(lane_set lanes, words value)
{
    return permute(value, prefix_sum_32(-lanes) + lanes) & lanes;
}

/* Writes the low `size` bytes, 2 or 4, of each of `lanes` so that they finish at `end`, and returns
 * where they start. It may overwrite a vector's bytes before `end`. */
INLINE uint8_t *put_before(uint8_t *end, lane_set lanes, words value, size_t size)
{
    UNROLLED (step, LANES) {
        size_t lane = LANES - 1 - step;
        put_integer(end - size, value[lane], size);
        end -= lanes[lane] & size;
    }
    return end;
}

/* These touch only the first `count` words, which are fewer than a vector's. */
INLINE words load_first(const void *from, size_t count)
{
    words value = {0};
    memcpy(&value, from, count * sizeof(uint32_t));
    return value;
}

INLINE void store_first(void *to, words value, size_t count)
{
    memcpy(to, &value, count * sizeof(uint32_t));
}

/* Element `index` in the low half, and the next in the high half. */
INLINE words look_up_pair(const uint16_t table[SYMBOLS + 1], words index)
{
    UNROLLED (lane, LANES)
        index[lane] = (uint32_t)load_integer(table + index[lane], sizeof(uint32_t));
    return index;
}

#endif

/* A bit for each of the `count` values that are left for a vector, which may be less than none. */
INLINE uint32_t first_bits(ptrdiff_t count)
{
    return (1U << smaller(count < 0 ? 0 : (size_t)count, LANES)) - 1;
}

INLINE words keep(lane_set lanes, words value)
{
    return pick(lanes, value, splat(0));
}

INLINE floats keep_floats(lane_set lanes, floats value)
{
    return (floats)keep(lanes, (words)value);
}

/* As much of a vector as lies in the `size` bytes that are left; these may be less than none. */
INLINE words load_within(const uint8_t *from, ptrdiff_t size)
{
    return size >= VECTOR_SIZE ? load(from) : load_first(from, size > 0 ? (size_t)size / 4 : 0);
}

INLINE void store_within(uint8_t *to, words value, ptrdiff_t size)
{
    if (size >= VECTOR_SIZE)
        store(to, value);
    else if (size > 0)
        store_first(to, value, (size_t)size / 4);
}

#endif
