/* Layers for AVX-512 without VBMI and GFNI. */
#define LAYER_PLANES 8
#include "codec/kernels/avx512.h"

#include "codec/kernels/byte_planes_x86.h"

INLINE unsigned store_layer(const words block[BLOCK_VECTORS], uint8_t *planes)
{
    return store_byte_planes(_mm256_setr_m128i(_mm512_cvtepi32_epi8((__m512i)block[0]),
                                               _mm512_cvtepi32_epi8((__m512i)block[1])),
                             planes);
}

INLINE void load_layer(const uint8_t *planes, unsigned count, words block[BLOCK_VECTORS])
{
    __m256i bytes =
        bytes_from_planes(_mm256_maskz_loadu_epi32((__mmask8)first_planes(count), planes));
    block[0] = (words)_mm512_cvtepu8_epi32(_mm256_castsi256_si128(bytes));
    block[1] = (words)_mm512_cvtepu8_epi32(_mm256_extracti128_si256(bytes, 1));
}

#define KERNELS haul_kernels_avx512
#include "codec/kernels/table.h"
