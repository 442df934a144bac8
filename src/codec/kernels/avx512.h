/* The primitives that both AVX-512 versions share: all but the layers. */
#ifndef HAUL_CODEC_KERNELS_AVX512_H
#define HAUL_CODEC_KERNELS_AVX512_H

#define VECTOR_SIZE 64
#include "codec/kernels/vector.h"

#include <immintrin.h>

/* In groups of 2, 4, 8 and 16 lanes, the upper half gains the total of the lower. */
INLINE words prefix_sum(words value)
{
    value += (words)((longs)value << 32);
    value += (words)_mm512_maskz_shuffle_epi32(0xcccc, (__m512i)value, _MM_PERM_BBBB);
    value += (words)_mm512_maskz_permutexvar_epi32(0xf0f0, (__m512i)((lane_numbers() & 8) + 3),
                                                   (__m512i)value);
    return value + (words)_mm512_maskz_permutexvar_epi32(0xff00, (__m512i)splat(7), (__m512i)value);
}

INLINE words broadcast_last(words value)
{
    return permute(value, splat(LANES - 1));
}

INLINE words permute(words value, words index)
{
    return (words)_mm512_permutexvar_epi32((__m512i)index, (__m512i)value);
}

INLINE bool any_common_bit(words a, words b)
{
    return _mm512_test_epi32_mask((__m512i)a, (__m512i)b) != 0;
}

INLINE uint32_t true_lanes_32(words comparison)
{
    return _mm512_movepi32_mask((__m512i)comparison);
}

INLINE uint32_t true_lanes_64(longs comparison)
{
    return _mm512_movepi64_mask((__m512i)comparison);
}

INLINE uint32_t sum_of_lanes(words value)
{
    return prefix_sum(value)[LANES - 1];
}

INLINE uint32_t max_of_lanes(words value)
{
    return _mm512_reduce_max_epu32((__m512i)value);
}

INLINE words max_words(words a, words b)
{
    return (words)_mm512_max_epu32((__m512i)a, (__m512i)b);
}

INLINE floats max_32(floats a, floats b)
{
    return _mm512_max_ps(a, b);
}

INLINE doubles max_64(doubles a, doubles b)
{
    return _mm512_max_pd(a, b);
}

/* Picks from the 32 words of `first` followed by `second`. */
INLINE words permute_pair(words first, words second, words index)
{
    return (words)_mm512_permutex2var_epi32((__m512i)first, (__m512i)index, (__m512i)second);
}

INLINE words low_halves(const longs pair[2])
{
    return permute_pair((words)pair[0], (words)pair[1], 2 * lane_numbers());
}

INLINE words high_halves(const longs pair[2])
{
    return permute_pair((words)pair[0], (words)pair[1], 2 * lane_numbers() + 1);
}

INLINE void join_halves(words low, words high, longs pair[2])
{
    words alternate = lane_numbers() / 2 + LANES * (lane_numbers() % 2);
    pair[0] = (longs)permute_pair(low, high, alternate);
    pair[1] = (longs)permute_pair(low, high, alternate + LANES / 2);
}

INLINE __mmask16 first_planes(unsigned count)
{
    return (__mmask16)_bzhi_u32(0xffff, count);
}

#endif
