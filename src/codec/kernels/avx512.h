/* The primitives that both AVX-512 versions share: all but the layers. */
#ifndef HAUL_CODEC_KERNELS_AVX512_H
#define HAUL_CODEC_KERNELS_AVX512_H

#define VECTOR_SIZE 64
#define LAYER_PLANES 16
#include "codec/kernels/avx512_lanes.h"

#include <immintrin.h>

typedef uint8_t bytes __attribute__((vector_size(VECTOR_SIZE)));

INLINE bytes byte_numbers(void)
{
    return (bytes)(lane_numbers() * 0x04040404U + 0x03020100U);
}

INLINE shorts short_numbers(void)
{
    return (shorts)(lane_numbers() * 0x20002U + 0x10000U);
}

/* Zero where `mask` is clear. */
INLINE shorts permute_shorts(shorts value, shorts index, __mmask32 mask)
{
    return (shorts)_mm512_maskz_permutexvar_epi16(mask, (__m512i)index, (__m512i)value);
}

/* In groups of 2, 4, 8 lanes and so on, the upper half gains the total of the lower. */
INLINE shorts prefix_sum_16(shorts value)
{
    value += (shorts)((longs)value << 16);
    value += (shorts)((longs)value << 32);
    value += (shorts)_mm512_maskz_shuffle_epi8(0xff00ff00ff00ff00U, (__m512i)value,
                                               _mm512_set1_epi16(0x0706));
    value += permute_shorts(value, (short_numbers() & 16) + 7, 0xff00ff00U);
    return value + permute_shorts(value, (shorts){0} + 15, 0xffff0000U);
}

INLINE words prefix_sum_32(words value)
{
    value += (words)((longs)value << 32);
    value += (words)_mm512_maskz_shuffle_epi32(0xcccc, (__m512i)value, _MM_PERM_BBBB);
    value += (words)_mm512_maskz_permutexvar_epi32(0xf0f0, (__m512i)((lane_numbers() & 8) + 3),
                                                   (__m512i)value);
    return value + (words)_mm512_maskz_permutexvar_epi32(0xff00, (__m512i)splat(7), (__m512i)value);
}

/* Picks from the 64 shorts of `first` followed by `second`. */
INLINE shorts permute_short_pair(shorts first, shorts second, shorts index)
{
    return (shorts)_mm512_permutex2var_epi16((__m512i)first, (__m512i)index, (__m512i)second);
}

INLINE shorts shift_in_16(shorts previous, shorts value)
{
    return permute_short_pair(previous, value, short_numbers() + (SHORT_LANES - 1));
}

INLINE words shift_in_32(words previous, words value)
{
    return (words)_mm512_alignr_epi32((__m512i)value, (__m512i)previous, LANES - 1);
}

INLINE shorts broadcast_last_16(shorts value)
{
    return permute_shorts(value, (shorts){0} + (SHORT_LANES - 1), UINT32_MAX);
}

INLINE words permute(words value, words index)
{
    return (words)_mm512_permutexvar_epi32((__m512i)index, (__m512i)value);
}

INLINE bool any_common_bit(words a, words b)
{
    return _mm512_test_epi32_mask((__m512i)a, (__m512i)b) != 0;
}

INLINE uint32_t nonzero_lanes_32(words value)
{
    return _mm512_test_epi32_mask((__m512i)value, (__m512i)value);
}

INLINE uint32_t nonzero_lanes_64(longs value)
{
    return _mm512_test_epi64_mask((__m512i)value, (__m512i)value);
}

INLINE uint32_t max_of_lanes_16(shorts value)
{
    __m512i inverted = (__m512i)~value;
    __m256i half =
        _mm256_min_epu16(_mm512_castsi512_si256(inverted), _mm512_extracti64x4_epi64(inverted, 1));
    __m128i quarter =
        _mm_min_epu16(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    return (uint16_t)~_mm_cvtsi128_si32(_mm_minpos_epu16(quarter));
}

INLINE uint32_t max_of_lanes_32(words value)
{
    return _mm512_reduce_max_epu32((__m512i)value);
}

INLINE words min_words(words a, words b)
{
    return (words)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

INLINE words max_words(words a, words b)
{
    return (words)_mm512_max_epu32((__m512i)a, (__m512i)b);
}

INLINE shorts min_shorts(shorts a, shorts b)
{
    return (shorts)_mm512_min_epu16((__m512i)a, (__m512i)b);
}

INLINE shorts max_shorts(shorts a, shorts b)
{
    return (shorts)_mm512_max_epu16((__m512i)a, (__m512i)b);
}

INLINE words look_up_16(const uint32_t table[16], words index)
{
    return permute(load(table), index);
}

INLINE floats min_32(floats a, floats b)
{
    return _mm512_min_ps(a, b);
}

INLINE floats max_32(floats a, floats b)
{
    return _mm512_max_ps(a, b);
}

INLINE doubles max_64(doubles a, doubles b)
{
    return _mm512_max_pd(a, b);
}

#define LARGER_MAGNITUDE 0xb

INLINE floats max_magnitude_32(floats a, floats b)
{
    return _mm512_range_ps(a, b, LARGER_MAGNITUDE);
}

INLINE doubles max_magnitude_64(doubles a, doubles b)
{
    return _mm512_range_pd(a, b, LARGER_MAGNITUDE);
}

INLINE floats square_root_32(floats value)
{
    return _mm512_sqrt_ps(value);
}

INLINE doubles square_root_64(doubles value)
{
    return _mm512_sqrt_pd(value);
}

/* Picks from the 32 words of `first` followed by `second`. */
INLINE words permute_pair(words first, words second, words index)
{
    return (words)_mm512_permutex2var_epi32((__m512i)first, (__m512i)index, (__m512i)second);
}

INLINE shorts low_halves_32(const words pair[2])
{
    return permute_short_pair((shorts)pair[0], (shorts)pair[1], 2 * short_numbers());
}

INLINE words low_halves_64(const longs pair[2])
{
    return permute_pair((words)pair[0], (words)pair[1], 2 * lane_numbers());
}

INLINE void join_halves_32(shorts low, shorts high, words pair[2])
{
    shorts alternate = short_numbers() / 2 + SHORT_LANES * (short_numbers() % 2);
    pair[0] = (words)permute_short_pair(low, high, alternate);
    pair[1] = (words)permute_short_pair(low, high, alternate + SHORT_LANES / 2);
}

INLINE void join_halves_64(words low, words high, longs pair[2])
{
    words alternate = lane_numbers() / 2 + LANES * (lane_numbers() % 2);
    pair[0] = (longs)permute_pair(low, high, alternate);
    pair[1] = (longs)permute_pair(low, high, alternate + LANES / 2);
}

INLINE words load_widened(const int16_t *from)
{
    return (words)_mm512_cvtepi16_epi32(_mm256_loadu_si256((const __m256i *)from));
}

INLINE void store_past_cache(void *to, words value)
{
    _mm512_stream_si512(to, (__m512i)value);
}

INLINE void finish_stores(void)
{
    _mm_sfence();
}

/* Returns the number of planes in use. */
INLINE unsigned store_planes(__m512i ordered, uint8_t *planes)
{
    store(planes, (words)ordered);
    return 32 - _lzcnt_u32(nonzero_lanes_32((words)ordered));
}

INLINE __m512i load_planes(const uint8_t *planes, unsigned count)
{
    return _mm512_maskz_loadu_epi32((__mmask16)_bzhi_u32(0xffff, count), planes);
}

#endif
