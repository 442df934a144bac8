/* The primitives of small/lanes.h, on mask registers. */
#ifndef HAUL_CODEC_KERNELS_AVX512_LANES_H
#define HAUL_CODEC_KERNELS_AVX512_LANES_H

#include "codec/kernels/vector.h"

#include <immintrin.h>

#define HAS_LANE_MASKS

typedef __mmask16 lane_set;

INLINE lane_set lanes_below(words a, words b)
{
    return _mm512_cmplt_epu32_mask((__m512i)a, (__m512i)b);
}

INLINE lane_set lanes_sharing_bits(words a, words b)
{
    return _mm512_test_epi32_mask((__m512i)a, (__m512i)b);
}

INLINE lane_set lanes_of_bits(uint32_t bits)
{
    return (lane_set)bits;
}

INLINE words load_shorts(const void *from)
{
    return (words)_mm512_cvtepu16_epi32(_mm256_loadu_si256(from));
}

INLINE words pick(lane_set lanes, words if_set, words if_clear)
{
    return (words)_mm512_mask_mov_epi32((__m512i)if_clear, lanes, (__m512i)if_set);
}

INLINE size_t count_lanes(lane_set lanes)
{
    return (size_t)_mm_popcnt_u32(lanes);
}

INLINE words expand(lane_set lanes, words value)
{
    return (words)_mm512_maskz_expand_epi32(lanes, (__m512i)value);
}

INLINE uint8_t *put_before(uint8_t *end, lane_set lanes, words value, size_t size)
{
    size_t count = count_lanes(lanes);
    __m512i packed = _mm512_maskz_compress_epi32(lanes, (__m512i)value);
    __mmask16 first = (__mmask16)_bzhi_u32(0xffff, count);
    end -= count * size;
    if (size == sizeof(uint32_t))
        _mm512_mask_storeu_epi32(end, first, packed);
    else
        _mm256_mask_storeu_epi16(end, first, _mm512_cvtepi32_epi16(packed));
    return end;
}

INLINE words load_first(const void *from, size_t count)
{
    return (words)_mm512_maskz_loadu_epi32((__mmask16)_bzhi_u32(0xffff, count), from);
}

INLINE void store_first(void *to, words value, size_t count)
{
    _mm512_mask_storeu_epi32(to, (__mmask16)_bzhi_u32(0xffff, count), (__m512i)value);
}

/* Four permutations take a third of a gather's time. The last element equals the first. */
INLINE words look_up_pair(const uint16_t table[SYMBOLS + 1], words index)
{
    __m512i both = (__m512i)(index | (index + 1) << 16), quarters[4];
    UNROLLED (quarter, 4)
        quarters[quarter] =
            _mm512_permutex2var_epi16((__m512i)load(table + 64 * quarter), both,
                                      (__m512i)load(table + 64 * quarter + SHORT_LANES));
    __mmask32 odd = _mm512_test_epi16_mask(both, _mm512_set1_epi16(64));
    __mmask32 upper = _mm512_test_epi16_mask(both, _mm512_set1_epi16(128));
    return (words)_mm512_mask_blend_epi16(upper,
                                          _mm512_mask_blend_epi16(odd, quarters[0], quarters[1]),
                                          _mm512_mask_blend_epi16(odd, quarters[2], quarters[3]));
}

#endif
