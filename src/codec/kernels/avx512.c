/* Layers for AVX-512 without VBMI and GFNI.
 *
 * Between shorts and planes, a layer is eight 8x8 matrices of bits: for each group of eight shorts,
 * their low bytes and their high bytes. */
#include "codec/kernels/avx512.h"

/* Reorders the sixteen bytes of each quarter. */
INLINE words shuffle_bytes(words value, bytes index)
{
    return (words)_mm512_shuffle_epi8((__m512i)value, (__m512i)(index % 16));
}

/* Transposes each quarter as a 4x4 matrix of bytes. */
INLINE words transpose_bytes(words value)
{
    return shuffle_bytes(value, 4 * (byte_numbers() % 4) + byte_numbers() / 4 % 4);
}

/* Transposes the vector as a 4x4 matrix of words. */
INLINE words transpose_words(words value)
{
    return permute(value, 4 * (lane_numbers() % 4) + lane_numbers() / 4);
}

INLINE unsigned store_layer(const shorts block[BLOCK_SHORTS], uint8_t *planes)
{
    const bytes at = byte_numbers();
    words rows = shuffle_bytes((words)block[0], 2 * (at % 8) + at / 8 % 2);
    words ordered = transpose_bytes(transpose_words((words)transpose_bits((longs)rows)));
    return store_planes((__m512i)ordered, planes);
}

INLINE void load_layer(const uint8_t *planes, unsigned count, shorts block[BLOCK_SHORTS])
{
    const bytes at = byte_numbers();
    words rows = transpose_words(transpose_bytes((words)load_planes(planes, count)));
    block[0] = (shorts)shuffle_bytes((words)transpose_bits((longs)rows), 8 * (at % 2) + at / 2 % 8);
}

#define KERNELS haul_kernels_avx512
#include "codec/kernels/table.h"
