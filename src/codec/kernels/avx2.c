/* Primitives for AVX2. */
#define VECTOR_SIZE 32
#define LAYER_PLANES 8
#include "codec/kernels/vector.h"

#include "codec/kernels/byte_planes_x86.h"

INLINE words prefix_sum(words value)
{
    value += (words)_mm256_slli_si256((__m256i)value, 4);
    value += (words)_mm256_slli_si256((__m256i)value, 8);
    __m256i totals = _mm256_shuffle_epi32((__m256i)value, 0xff);
    return value + (words)_mm256_permute2x128_si256(totals, totals, 0x08); /* zero, low half */
}

INLINE words broadcast_last(words value)
{
    return permute(value, splat(LANES - 1));
}

INLINE words permute(words value, words index)
{
    return (words)_mm256_permutevar8x32_epi32((__m256i)value, (__m256i)index);
}

INLINE bool any_common_bit(words a, words b)
{
    return !_mm256_testz_si256((__m256i)a, (__m256i)b);
}

INLINE uint32_t true_lanes_32(words comparison)
{
    return (uint32_t)_mm256_movemask_ps((__m256)comparison);
}

INLINE uint32_t true_lanes_64(longs comparison)
{
    return (uint32_t)_mm256_movemask_pd((__m256d)comparison);
}

INLINE uint32_t sum_of_lanes(words value)
{
    return prefix_sum(value)[LANES - 1];
}

INLINE uint32_t max_of_lanes(words value)
{
    for (uint32_t distance = LANES / 2; distance > 0; distance /= 2)
        value = max_words(value, permute(value, lane_numbers() ^ distance));
    return value[0];
}

INLINE words max_words(words a, words b)
{
    return (words)_mm256_max_epu32((__m256i)a, (__m256i)b);
}

INLINE floats max_32(floats a, floats b)
{
    return _mm256_max_ps(a, b);
}

INLINE doubles max_64(doubles a, doubles b)
{
    return _mm256_max_pd(a, b);
}

/* AVX2 shuffles work within 128-bit halves, which leaves the middle quarters exchanged. */
INLINE __m256i exchange_middle(__m256i value)
{
    return _mm256_permute4x64_epi64(value, 0xd8);
}

INLINE words low_halves(const longs pair[2])
{
    __m256 even = _mm256_shuffle_ps((__m256)pair[0], (__m256)pair[1], 0x88);
    return (words)exchange_middle((__m256i)even);
}

INLINE words high_halves(const longs pair[2])
{
    __m256 odd = _mm256_shuffle_ps((__m256)pair[0], (__m256)pair[1], 0xdd);
    return (words)exchange_middle((__m256i)odd);
}

INLINE void join_halves(words low, words high, longs pair[2])
{
    __m256i lows = exchange_middle((__m256i)low);
    __m256i highs = exchange_middle((__m256i)high);
    pair[0] = (longs)_mm256_unpacklo_epi32(lows, highs);
    pair[1] = (longs)_mm256_unpackhi_epi32(lows, highs);
}

INLINE unsigned store_layer(const words block[BLOCK_VECTORS], uint8_t *planes)
{
    __m256i first = _mm256_packus_epi32((__m256i)(block[0] & 0xff), (__m256i)(block[1] & 0xff));
    __m256i second = _mm256_packus_epi32((__m256i)(block[2] & 0xff), (__m256i)(block[3] & 0xff));
    return store_byte_planes(interleave_halves(_mm256_packus_epi16(first, second)), planes);
}

INLINE void load_layer(const uint8_t *planes, unsigned count, words block[BLOCK_VECTORS])
{
    __m256i present = _mm256_maskload_epi32((const int *)planes, (__m256i)first_lanes(count));
    uint8_t bytes[BLOCK_LENGTH];
    store(bytes, (words)bytes_from_planes(present));
    EACH_VECTOR (part)
        block[part] = (words)_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes + part * LANES));
}

#define KERNELS haul_kernels_avx2
#include "codec/kernels/table.h"
