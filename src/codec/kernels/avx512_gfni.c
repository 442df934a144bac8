/* Layers for AVX-512 with VBMI and GFNI: sixteen planes in three instructions.
 *
 * Between shorts and planes, a layer is eight 8x8 matrices of bits. Matrix m holds byte m / 4 of
 * the eight shorts of group m % 4. */
#include "codec/kernels/avx512.h"

/* Multiplying the identity by a matrix transposes it, but for the order of its rows, which the
 * permutation that comes before reverses to make up. */
INLINE __m512i transpose_reversed(__m512i matrices)
{
    return _mm512_gf2p8affine_epi64_epi8((__m512i)((longs){0} + 0x8040201008040201U), matrices, 0);
}

INLINE __m512i permute_bytes(__m512i value, bytes index)
{
    return _mm512_permutexvar_epi8((__m512i)index, value);
}

INLINE unsigned store_layer(const shorts block[BLOCK_SHORTS], uint8_t *planes)
{
    const bytes at = byte_numbers();
    __m512i rows = permute_bytes((__m512i)block[0], 2 * ((at % 32) ^ 7) + at / 32);
    return store_planes(
        permute_bytes(transpose_reversed(rows), (at & 32) + 8 * (at % 4) + at / 4 % 8), planes);
}

INLINE void load_layer(const uint8_t *planes, unsigned count, shorts block[BLOCK_SHORTS])
{
    const bytes at = byte_numbers();
    __m512i rows =
        permute_bytes(load_planes(planes, count), (at & 32) + 4 * (7 - at % 8) + at / 8 % 4);
    block[0] = (shorts)permute_bytes(transpose_reversed(rows), 32 * (at % 2) + at / 2);
}

#define KERNELS haul_kernels_avx512_gfni
#include "codec/kernels/table.h"
