/* Layers for AVX-512 without VBMI and GFNI.
 *
 * Between shorts and planes, a layer is eight 8x8 matrices of bits: for each group of eight shorts,
 * their low bytes and their high bytes. Lane i holds row i % 8 of four matrices, one a byte. */
#define HAS_PAIRS_OF_LAYERS
#include "codec/kernels/avx512.h"

#define SECOND_IF_THIRD 0xd8 /* the truth table of c ? b : a */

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

/* Transposes the matrices by swapping ever larger squares across the diagonal. With each row in a
 * lane of its own, one rotation shifts some rows up and the others down. */
INLINE words transpose_matrices(words rows)
{
    static const uint32_t upper_bits[] = {0xaaaaaaaaU, 0xccccccccU, 0xf0f0f0f0U};
    UNROLLED (step, 3) {
        uint32_t side = 1U << step;
        words below = (words)((lane_numbers() & side) != 0);
        words partners = permute(rows, lane_numbers() ^ side);
        words moved = (words)_mm512_rolv_epi32((__m512i)partners,
                                               (__m512i)blend(below, splat(-side), splat(side)));
        rows = (words)_mm512_ternarylogic_epi32(
            (__m512i)rows, (__m512i)moved, (__m512i)(below ^ upper_bits[step]), SECOND_IF_THIRD);
    }
    return rows;
}

INLINE __m512i planes_of(shorts block)
{
    const bytes at = byte_numbers();
    words by_group = shuffle_bytes((words)block, 2 * (at % 8) + at / 8 % 2);
    return (__m512i)transpose_matrices(transpose_bytes(transpose_words(by_group)));
}

INLINE unsigned store_layer(const shorts block[BLOCK_SHORTS], uint8_t *planes)
{
    return store_planes(planes_of(block[0]), planes);
}

/* Most blocks need eight planes or fewer, and two such blocks share one transposition. */
INLINE void store_pair_of_layers(const shorts pair[2], uint8_t planes[2][VECTOR_SIZE],
                                 uint16_t widths[2])
{
    if (any_common_bit((words)(pair[0] | pair[1]), splat(0xff00ff00U))) {
        UNROLLED (part, 2)
            widths[part] = (uint16_t)store_layer(&pair[part], planes[part]);
        return;
    }
    __m512i both = planes_of(pair[0] | pair[1] << 8);
    uint32_t in_use = nonzero_lanes_32((words)both);
    store(planes[0], (words)both);
    store(planes[1], permute((words)both, lane_numbers() ^ 8));
    widths[0] = (uint16_t)(32 - _lzcnt_u32(in_use & 0xff));
    widths[1] = (uint16_t)(32 - _lzcnt_u32(in_use >> 8));
}

INLINE void load_layer(const uint8_t *planes, unsigned count, shorts block[BLOCK_SHORTS])
{
    const bytes at = byte_numbers();
    words rows = transpose_matrices((words)load_planes(planes, count));
    words by_group = transpose_words(transpose_bytes(rows));
    block[0] = (shorts)shuffle_bytes(by_group, 8 * (at % 2) + at / 2 % 8);
}

#define KERNELS haul_kernels_avx512
#include "codec/kernels/table.h"
