/* Vectors of VECTOR_SIZE bytes, and the primitives that each instruction set must supply.
 *
 * Lane-by-lane arithmetic is written with the compiler's vector operators. Only what crosses
 * lanes is a primitive. */
#ifndef HAUL_CODEC_KERNELS_VECTOR_H
#define HAUL_CODEC_KERNELS_VECTOR_H

#include "base/integers.h"
#include "codec/kernels/kernels.h"

#include <string.h>

typedef uint32_t words __attribute__((vector_size(VECTOR_SIZE)));
typedef int32_t signed_words __attribute__((vector_size(VECTOR_SIZE)));
typedef uint64_t longs __attribute__((vector_size(VECTOR_SIZE)));
typedef float floats __attribute__((vector_size(VECTOR_SIZE)));
typedef double doubles __attribute__((vector_size(VECTOR_SIZE)));

enum {
    LANES = VECTOR_SIZE / 4,
    BLOCK_VECTORS = BLOCK_LENGTH / LANES,
};

#define EACH_VECTOR(index)                                                                         \
    _Pragma("GCC unroll 8") for (size_t index = 0; (index) < BLOCK_VECTORS; (index)++)

/* ---- Supplied by the instruction set ---- */

INLINE words prefix_sum(words value);
INLINE words broadcast_last(words value);
/* Lane i of the result is lane `index[i]` of `value`. */
INLINE words permute(words value, words index);
INLINE bool any_common_bit(words a, words b);
/* Bit i is set if lane i, the result of a comparison, is true. */
INLINE uint32_t true_lanes_32(words comparison);
INLINE uint32_t true_lanes_64(longs comparison);
INLINE uint32_t sum_of_lanes(words value);
INLINE uint32_t max_of_lanes(words value);
INLINE words max_words(words a, words b);
/* Unspecified for NaN. */
INLINE floats max_32(floats a, floats b);
INLINE doubles max_64(doubles a, doubles b);
INLINE words low_halves(const longs pair[2]);
INLINE words high_halves(const longs pair[2]);
INLINE void join_halves(words low, words high, longs pair[2]);

/* A layer is the low LAYER_PLANES bits of a block. This stores all of its planes, and returns how
 * many are left without the zero planes on top. */
INLINE unsigned store_layer(const words block[BLOCK_VECTORS], uint8_t *planes);
/* Reads exactly `count` planes, at most LAYER_PLANES; the others are zero. */
INLINE void load_layer(const uint8_t *planes, unsigned count, words block[BLOCK_VECTORS]);

/* ---- The same everywhere ---- */

INLINE words load(const void *from)
{
    words value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(void *to, words value)
{
    memcpy(to, &value, sizeof value);
}

INLINE words splat(uint32_t value)
{
    return (words){0} + value;
}

INLINE words lane_numbers(void)
{
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers);
}

/* All ones in the first `count` lanes; `count` may be negative or beyond the vector. */
INLINE words first_lanes(ptrdiff_t count)
{
    return (words)((signed_words)lane_numbers() < (int32_t)count);
}

INLINE words blend(words mask, words if_set, words if_clear)
{
    return (mask & if_set) | (~mask & if_clear);
}

/* Transposes each 64-bit lane as an 8x8 matrix of bits, by swapping ever larger squares across
 * the diagonal. */
INLINE longs transpose_bits(longs rows)
{
    longs swap = (rows ^ rows >> 7) & 0x00aa00aa00aa00aaU;
    rows ^= swap ^ swap << 7;
    swap = (rows ^ rows >> 14) & 0x0000cccc0000ccccU;
    rows ^= swap ^ swap << 14;
    swap = (rows ^ rows >> 28) & 0x00000000f0f0f0f0U;
    return rows ^ swap ^ swap << 28;
}

#endif
