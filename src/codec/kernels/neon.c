/* Primitives for 64-bit Arm. */
#define VECTOR_SIZE 16
#define LAYER_PLANES 8
#include "codec/kernels/vector.h"

#include <arm_neon.h>

INLINE shorts prefix_sum_16(shorts value)
{
    value += vextq_u16((shorts){0}, value, 7);
    value += vextq_u16((shorts){0}, value, 6);
    return value + vextq_u16((shorts){0}, value, 4);
}

INLINE words prefix_sum_32(words value)
{
    value += vextq_u32(splat(0), value, 3);
    return value + vextq_u32(splat(0), value, 2);
}

INLINE shorts shift_in_16(shorts previous, shorts value)
{
    return vextq_u16(previous, value, 7);
}

INLINE words shift_in_32(words previous, words value)
{
    return vextq_u32(previous, value, 3);
}

INLINE shorts broadcast_last_16(shorts value)
{
    return vdupq_laneq_u16(value, 7);
}

INLINE words permute(words value, words index)
{
    return (words)vqtbl1q_u8((uint8x16_t)value, (uint8x16_t)(index * 0x04040404U + 0x03020100U));
}

INLINE bool any_common_bit(words a, words b)
{
    return vmaxvq_u32(a & b) != 0;
}

INLINE uint32_t nonzero_lanes_32(words value)
{
    return vaddvq_u32(vtstq_u32(value, value) & (words){1, 2, 4, 8});
}

INLINE uint32_t nonzero_lanes_64(longs value)
{
    return (uint32_t)vaddvq_u64(vtstq_u64(value, value) & (longs){1, 2});
}

INLINE uint32_t max_of_lanes_16(shorts value)
{
    return vmaxvq_u16(value);
}

INLINE uint32_t max_of_lanes_32(words value)
{
    return vmaxvq_u32(value);
}

INLINE words min_words(words a, words b)
{
    return vminq_u32(a, b);
}

INLINE words max_words(words a, words b)
{
    return vmaxq_u32(a, b);
}

INLINE shorts min_shorts(shorts a, shorts b)
{
    return vminq_u16(a, b);
}

INLINE shorts max_shorts(shorts a, shorts b)
{
    return vmaxq_u16(a, b);
}

INLINE words look_up_16(const uint32_t table[16], words index)
{
    return (words)vqtbl4q_u8(vld1q_u8_x4((const uint8_t *)table),
                             (uint8x16_t)(index % 16 * 0x04040404U + 0x03020100U));
}

INLINE floats min_32(floats a, floats b)
{
    return vminq_f32(a, b);
}

INLINE floats max_32(floats a, floats b)
{
    return vmaxq_f32(a, b);
}

INLINE doubles max_64(doubles a, doubles b)
{
    return vmaxq_f64(a, b);
}

INLINE floats max_magnitude_32(floats a, floats b)
{
    return vmaxq_f32(vabsq_f32(a), vabsq_f32(b));
}

INLINE doubles max_magnitude_64(doubles a, doubles b)
{
    return vmaxq_f64(vabsq_f64(a), vabsq_f64(b));
}

INLINE floats square_root_32(floats value)
{
    return vsqrtq_f32(value);
}

INLINE doubles square_root_64(doubles value)
{
    return vsqrtq_f64(value);
}

INLINE shorts low_halves_32(const words pair[2])
{
    return vuzp1q_u16((shorts)pair[0], (shorts)pair[1]);
}

INLINE words low_halves_64(const longs pair[2])
{
    return vuzp1q_u32((words)pair[0], (words)pair[1]);
}

INLINE void join_halves_32(shorts low, shorts high, words pair[2])
{
    pair[0] = (words)vzip1q_u16(low, high);
    pair[1] = (words)vzip2q_u16(low, high);
}

INLINE void join_halves_64(words low, words high, longs pair[2])
{
    pair[0] = (longs)vzip1q_u32(low, high);
    pair[1] = (longs)vzip2q_u32(low, high);
}

INLINE words load_widened(const int16_t *from)
{
    return (words)vmovl_s16(vld1_s16(from));
}

/* Arm cores notice a stream of whole lines by themselves. */
INLINE void store_past_cache(void *to, words value)
{
    store(to, value);
}

INLINE void finish_stores(void)
{
}

INLINE unsigned store_layer(const shorts block[BLOCK_SHORTS], uint8_t *planes)
{
    uint8x16_t bytes[2] = {vuzp1q_u8((uint8x16_t)block[0], (uint8x16_t)block[1]),
                           vuzp1q_u8((uint8x16_t)block[2], (uint8x16_t)block[3])};
    uint8x16_t first = (uint8x16_t)transpose_bits((longs)bytes[0]);
    uint8x16_t second = (uint8x16_t)transpose_bits((longs)bytes[1]);
    /* Each group of eight words gives one byte of every plane. */
    vst4_u8(planes, ((uint8x8x4_t){{vget_low_u8(first), vget_high_u8(first), vget_low_u8(second),
                                    vget_high_u8(second)}}));
    return bit_length(vmaxvq_u8(bytes[0] | bytes[1]));
}

INLINE void load_layer(const uint8_t *planes, unsigned count, shorts block[BLOCK_SHORTS])
{
    const uint8x16_t group = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    const uint8x16_t bit = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t first = {0};
    uint8x16_t second = {0};
    /* From the top plane down: double, and subtract the all-ones mask of the words with the bit. */
    for (size_t plane = count; plane-- > 0;) {
        uint32_t bits;
        memcpy(&bits, planes + PLANE_SIZE * plane, sizeof bits);
        first += first - vtstq_u8(vqtbl1q_u8((uint8x16_t)splat(bits), group), bit);
        second += second - vtstq_u8(vqtbl1q_u8((uint8x16_t)splat(bits), group + 2), bit);
    }
    block[0] = vmovl_u8(vget_low_u8(first));
    block[1] = vmovl_high_u8(first);
    block[2] = vmovl_u8(vget_low_u8(second));
    block[3] = vmovl_high_u8(second);
}

#define KERNELS haul_kernels_neon
#include "codec/kernels/table.h"
