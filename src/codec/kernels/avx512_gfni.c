/* Layers for AVX-512 with VBMI and GFNI: sixteen planes in three instructions.
 *
 * Between words and planes, a layer is eight 8x8 matrices of bits. Matrix m holds byte m / 4 of
 * the eight words of group m % 4. */
#define LAYER_PLANES 16
#include "codec/kernels/avx512.h"

typedef uint8_t bytes __attribute__((vector_size(VECTOR_SIZE)));

INLINE bytes byte_numbers(void)
{
    return (bytes)(lane_numbers() * 0x04040404U + 0x03020100U);
}

/* Multiplying the identity by a matrix transposes it, but for the order of its rows, which the
 * permutation that comes before reverses to make up. */
INLINE __m512i transpose_reversed(__m512i matrices)
{
    return _mm512_gf2p8affine_epi64_epi8((__m512i)((longs){0} + 0x8040201008040201U), matrices, 0);
}

INLINE unsigned store_layer(const words block[BLOCK_VECTORS], uint8_t *planes)
{
    const bytes at = byte_numbers();
    const bytes from_words = 4 * ((at % 32) ^ 7) + at / 32;
    const bytes from_matrices = (at & 32) + 8 * (at % 4) + at / 4 % 8;
    __m512i matrices = transpose_reversed(
        _mm512_permutex2var_epi8((__m512i)block[0], (__m512i)from_words, (__m512i)block[1]));
    __m512i ordered = _mm512_permutexvar_epi8((__m512i)from_matrices, matrices);
    _mm512_storeu_si512(planes, ordered);
    return 32 - _lzcnt_u32(_mm512_test_epi32_mask(ordered, ordered));
}

INLINE void load_layer(const uint8_t *planes, unsigned count, words block[BLOCK_VECTORS])
{
    const bytes at = byte_numbers();
    const bytes from_planes = (at & 32) + 4 * (7 - at % 8) + at / 8 % 4;
    const bytes from_matrices = 32 * (at % 2) + at / 4;
    const __mmask64 low_two_bytes = 0x3333333333333333U;
    __m512i matrices = transpose_reversed(_mm512_permutexvar_epi8(
        (__m512i)from_planes, _mm512_maskz_loadu_epi32(first_planes(count), planes)));
    block[0] =
        (words)_mm512_maskz_permutexvar_epi8(low_two_bytes, (__m512i)from_matrices, matrices);
    block[1] = (words)_mm512_maskz_permutexvar_epi8(low_two_bytes, (__m512i)(from_matrices + 16),
                                                    matrices);
}

#define KERNELS haul_kernels_avx512_gfni
#include "codec/kernels/table.h"
