/* Vectors of VECTOR_SIZE bytes, and the primitives that each instruction set must supply.
 *
 * Lane-by-lane arithmetic is written with the compiler's vector operators. Only what crosses
 * lanes is a primitive. */
#ifndef HAUL_CODEC_KERNELS_VECTOR_H
#define HAUL_CODEC_KERNELS_VECTOR_H

#include "base/bytes.h"
#include "base/integers.h"
#include "codec/kernels/kernels.h"

#include <string.h>

typedef uint16_t shorts __attribute__((vector_size(VECTOR_SIZE)));
typedef int16_t signed_shorts __attribute__((vector_size(VECTOR_SIZE)));
typedef uint32_t words __attribute__((vector_size(VECTOR_SIZE)));
typedef int32_t signed_words __attribute__((vector_size(VECTOR_SIZE)));
typedef uint64_t longs __attribute__((vector_size(VECTOR_SIZE)));
typedef float floats __attribute__((vector_size(VECTOR_SIZE)));
typedef double doubles __attribute__((vector_size(VECTOR_SIZE)));

enum {
    LANES = VECTOR_SIZE / 4,
    SHORT_LANES = VECTOR_SIZE / 2,
    WHOLE_LINES = 16, /* values that make whole vectors and cache lines, whatever their type */
    BLOCK_SHORTS = BLOCK_LENGTH / SHORT_LANES, /* vectors of shorts in a block */
};

/* A short loop of constant length, unrolled so that its arrays stay in registers. */
#define UNROLLED(index, count)                                                                     \
    _Pragma("GCC unroll 16") for (size_t index = 0; (index) < (count); (index)++)

/* ---- Supplied by the instruction set. A suffix gives the bits in a lane. ---- */

INLINE shorts prefix_sum_16(shorts value);
INLINE words prefix_sum_32(words value);
/* The last lane of `previous`, then all but the last of `value`. */
INLINE shorts shift_in_16(shorts previous, shorts value);
INLINE words shift_in_32(words previous, words value);
INLINE shorts broadcast_last_16(shorts value);
/* Lane i of the result is lane `index[i]` of `value`. */
INLINE words permute(words value, words index);

INLINE bool any_common_bit(words a, words b);
/* Bit i is set if lane i is not zero. */
INLINE uint32_t nonzero_lanes_32(words value);
INLINE uint32_t nonzero_lanes_64(longs value);
INLINE uint32_t max_of_lanes_16(shorts value);
INLINE uint32_t max_of_lanes_32(words value);

INLINE words min_words(words a, words b);
INLINE words max_words(words a, words b);
INLINE shorts min_shorts(shorts a, shorts b);
INLINE shorts max_shorts(shorts a, shorts b);
/* The index is taken modulo 16. */
INLINE words look_up_16(const uint32_t table[16], words index);

/* Unspecified for NaN. */
INLINE floats min_32(floats a, floats b);
INLINE floats max_32(floats a, floats b);
INLINE doubles max_64(doubles a, doubles b);
/* The larger of the two magnitudes. */
INLINE floats max_magnitude_32(floats a, floats b);
INLINE doubles max_magnitude_64(doubles a, doubles b);
/* Rounded to nearest. */
INLINE floats square_root_32(floats value);
INLINE doubles square_root_64(doubles value);

/* Between two vectors and one vector of the halves of their lanes. */
INLINE shorts low_halves_32(const words pair[2]);
INLINE words low_halves_64(const longs pair[2]);
INLINE void join_halves_32(shorts low, shorts high, words pair[2]);
INLINE void join_halves_64(words low, words high, longs pair[2]);
INLINE words load_widened(const int16_t *from);

/* Stores to an aligned address without reading it into the cache first. */
INLINE void store_past_cache(void *to, words value);
/* Orders such stores before all later ones. */
INLINE void finish_stores(void);

/* A layer is the low LAYER_PLANES bits of a block. This stores all of its planes, and returns how
 * many are left without the zero planes on top. */
INLINE unsigned store_layer(const shorts block[BLOCK_SHORTS], uint8_t *planes);
/* Reads exactly `count` planes, at most LAYER_PLANES; the others are zero. */
INLINE void load_layer(const uint8_t *planes, unsigned count, shorts block[BLOCK_SHORTS]);

#ifdef HAS_PAIRS_OF_LAYERS
/* Optional, where a block is one vector: store_layer for two blocks, if that is quicker. */
INLINE void store_pair_of_layers(const shorts pair[2], uint8_t planes[2][VECTOR_SIZE],
                                 uint16_t widths[2]);
#endif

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

/* All ones in the first `count` shorts; `count` may be negative or beyond the vector. */
INLINE words first_shorts(ptrdiff_t count)
{
    signed_shorts numbers = (signed_shorts)(lane_numbers() * 0x20002U + 0x10000U);
    return (words)(numbers < (int16_t)count);
}

INLINE words broadcast_last_32(words value)
{
    return permute(value, splat(LANES - 1));
}

INLINE uint32_t sum_of_lanes(words value)
{
    return prefix_sum_32(value)[LANES - 1];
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
