/* Between 32 bytes and their eight bit planes, on x86 without GFNI. */
#ifndef HAUL_CODEC_KERNELS_BYTE_PLANES_X86_H
#define HAUL_CODEC_KERNELS_BYTE_PLANES_X86_H

#include <immintrin.h>

/* Transposes each 128-bit half as a 4x4 matrix of bytes. */
INLINE __m256i transpose_bytes(__m256i bytes)
{
    const __m128i order = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    return _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(order));
}

INLINE __m256i interleave_halves(__m256i value)
{
    return _mm256_permutevar8x32_epi32(value, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

/* transpose_bits, for a vector that may be shorter than the instruction set's own. */
INLINE __m256i transpose_groups(__m256i groups)
{
#if VECTOR_SIZE == 32
    return (__m256i)transpose_bits((longs)groups);
#else
    return _mm512_castsi512_si256((__m512i)transpose_bits((longs)_mm512_castsi256_si512(groups)));
#endif
}

INLINE unsigned store_byte_planes(__m256i bytes, uint8_t *planes)
{
    __m256i paired = _mm256_permutevar8x32_epi32(transpose_groups(bytes),
                                                 _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
    __m256i ordered = transpose_bytes(paired);
    _mm256_storeu_si256((__m256i *)planes, ordered);
    __m256i empty = _mm256_cmpeq_epi32(ordered, _mm256_setzero_si256());
    return bit_length(0xffU ^ (uint32_t)_mm256_movemask_ps((__m256)empty));
}

INLINE __m256i bytes_from_planes(__m256i planes)
{
    return transpose_groups(interleave_halves(transpose_bytes(planes)));
}

#endif
