/* Primitives for AVX2. */
#define VECTOR_SIZE 32
#define LAYER_PLANES 8
#include "codec/kernels/vector.h"

#include <immintrin.h>

/* Zeros, then the low half of `value`. */
INLINE __m256i low_half_raised(__m256i value)
{
    return _mm256_permute2x128_si256(value, value, 0x08);
}

/* The high half of `previous`, then the low half of `value`. */
INLINE __m256i straddle(__m256i previous, __m256i value)
{
    return _mm256_permute2x128_si256(previous, value, 0x21);
}

INLINE __m256i last_short_of_each_half(shorts value)
{
    return _mm256_shuffle_epi8((__m256i)value, _mm256_set1_epi16(0x0f0e));
}

INLINE shorts prefix_sum_16(shorts value)
{
    value += (shorts)_mm256_slli_si256((__m256i)value, 2);
    value += (shorts)_mm256_slli_si256((__m256i)value, 4);
    value += (shorts)_mm256_slli_si256((__m256i)value, 8);
    return value + (shorts)low_half_raised(last_short_of_each_half(value));
}

INLINE words prefix_sum_32(words value)
{
    value += (words)_mm256_slli_si256((__m256i)value, 4);
    value += (words)_mm256_slli_si256((__m256i)value, 8);
    return value + (words)low_half_raised(_mm256_shuffle_epi32((__m256i)value, 0xff));
}

INLINE shorts shift_in_16(shorts previous, shorts value)
{
    return (shorts)_mm256_alignr_epi8((__m256i)value, straddle((__m256i)previous, (__m256i)value),
                                      14);
}

INLINE words shift_in_32(words previous, words value)
{
    return (words)_mm256_alignr_epi8((__m256i)value, straddle((__m256i)previous, (__m256i)value),
                                     12);
}

INLINE shorts broadcast_last_16(shorts value)
{
    return (shorts)_mm256_permute4x64_epi64(last_short_of_each_half(value), 0xff);
}

INLINE words permute(words value, words index)
{
    return (words)_mm256_permutevar8x32_epi32((__m256i)value, (__m256i)index);
}

INLINE bool any_common_bit(words a, words b)
{
    return !_mm256_testz_si256((__m256i)a, (__m256i)b);
}

INLINE uint32_t nonzero_lanes_32(words value)
{
    return 0xffU ^ (uint32_t)_mm256_movemask_ps((__m256)(value == 0));
}

INLINE uint32_t nonzero_lanes_64(longs value)
{
    return 0xfU ^ (uint32_t)_mm256_movemask_pd((__m256d)(value == 0));
}

INLINE uint32_t max_of_lanes_16(shorts value)
{
    __m256i inverted = (__m256i)~value;
    __m128i half =
        _mm_min_epu16(_mm256_castsi256_si128(inverted), _mm256_extracti128_si256(inverted, 1));
    return (uint16_t)~_mm_cvtsi128_si32(_mm_minpos_epu16(half));
}

INLINE uint32_t max_of_lanes_32(words value)
{
    UNROLLED (step, 3)
        value = (words)_mm256_max_epu32((__m256i)value,
                                        (__m256i)permute(value, lane_numbers() ^ (1U << step)));
    return value[0];
}

INLINE words min_words(words a, words b)
{
    return (words)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

INLINE words max_words(words a, words b)
{
    return (words)_mm256_max_epu32((__m256i)a, (__m256i)b);
}

INLINE shorts min_shorts(shorts a, shorts b)
{
    return (shorts)_mm256_min_epu16((__m256i)a, (__m256i)b);
}

INLINE shorts max_shorts(shorts a, shorts b)
{
    return (shorts)_mm256_max_epu16((__m256i)a, (__m256i)b);
}

INLINE words look_up_16(const uint32_t table[16], words index)
{
    return (words)_mm256_blendv_ps((__m256)permute(load(table), index),
                                   (__m256)permute(load(table + LANES), index),
                                   (__m256)(index << 28));
}

INLINE floats min_32(floats a, floats b)
{
    return _mm256_min_ps(a, b);
}

INLINE floats max_32(floats a, floats b)
{
    return _mm256_max_ps(a, b);
}

INLINE doubles max_64(doubles a, doubles b)
{
    return _mm256_max_pd(a, b);
}

INLINE floats max_magnitude_32(floats a, floats b)
{
    return max_32((floats)((words)a & INT32_MAX), (floats)((words)b & INT32_MAX));
}

INLINE doubles max_magnitude_64(doubles a, doubles b)
{
    return max_64((doubles)((longs)a & INT64_MAX), (doubles)((longs)b & INT64_MAX));
}

INLINE floats square_root_32(floats value)
{
    return _mm256_sqrt_ps(value);
}

INLINE doubles square_root_64(doubles value)
{
    return _mm256_sqrt_pd(value);
}

/* AVX2 shuffles work within 128-bit halves, which leaves the middle quarters exchanged. */
INLINE __m256i exchange_middle(__m256i value)
{
    return _mm256_permute4x64_epi64(value, 0xd8);
}

INLINE shorts low_halves_32(const words pair[2])
{
    return (shorts)exchange_middle(
        _mm256_packus_epi32((__m256i)(pair[0] & 0xffff), (__m256i)(pair[1] & 0xffff)));
}

INLINE words low_halves_64(const longs pair[2])
{
    return (words)exchange_middle(
        (__m256i)_mm256_shuffle_ps((__m256)pair[0], (__m256)pair[1], 0x88));
}

INLINE void join_halves_32(shorts low, shorts high, words pair[2])
{
    __m256i lows = exchange_middle((__m256i)low);
    __m256i highs = exchange_middle((__m256i)high);
    pair[0] = (words)_mm256_unpacklo_epi16(lows, highs);
    pair[1] = (words)_mm256_unpackhi_epi16(lows, highs);
}

INLINE void join_halves_64(words low, words high, longs pair[2])
{
    __m256i lows = exchange_middle((__m256i)low);
    __m256i highs = exchange_middle((__m256i)high);
    pair[0] = (longs)_mm256_unpacklo_epi32(lows, highs);
    pair[1] = (longs)_mm256_unpackhi_epi32(lows, highs);
}

INLINE words load_widened(const int16_t *from)
{
    return (words)_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)from));
}

INLINE void store_past_cache(void *to, words value)
{
    _mm256_stream_si256(to, (__m256i)value);
}

INLINE void finish_stores(void)
{
    _mm_sfence();
}

/* Transposes each 128-bit half as a 4x4 matrix of bytes. */
INLINE __m256i transpose_bytes(__m256i bytes)
{
    const __m128i order = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    return _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(order));
}

/* Between shorts and planes, a layer is four 8x8 matrices of bits, for the groups of eight shorts
 * in the order 0, 2, 1, 3. */
INLINE unsigned store_layer(const shorts block[BLOCK_SHORTS], uint8_t *planes)
{
    __m256i bytes = _mm256_packus_epi16((__m256i)(block[0] & 0xff), (__m256i)(block[1] & 0xff));
    words by_half = permute((words)transpose_bits((longs)bytes), (words){0, 4, 2, 6, 1, 5, 3, 7});
    words ordered = (words)transpose_bytes((__m256i)by_half);
    store(planes, ordered);
    return bit_length(nonzero_lanes_32(ordered));
}

INLINE void load_layer(const uint8_t *planes, unsigned count, shorts block[BLOCK_SHORTS])
{
    __m256i present = (__m256i)((signed_words)lane_numbers() < (int32_t)count);
    words by_half = (words)transpose_bytes(_mm256_maskload_epi32((const int *)planes, present));
    __m256i bytes =
        (__m256i)transpose_bits((longs)permute(by_half, (words){0, 4, 2, 6, 1, 5, 3, 7}));
    block[0] = (shorts)_mm256_unpacklo_epi8(bytes, _mm256_setzero_si256());
    block[1] = (shorts)_mm256_unpackhi_epi8(bytes, _mm256_setzero_si256());
}

#define KERNELS haul_kernels_avx2
#include "codec/kernels/table.h"
