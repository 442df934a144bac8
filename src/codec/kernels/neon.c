/* Primitives for 64-bit Arm. */
#define VECTOR_SIZE 16
#define LAYER_PLANES 8
#include "codec/kernels/vector.h"

#include <arm_neon.h>

INLINE words prefix_sum(words value)
{
    value += vextq_u32(splat(0), value, 3);
    return value + vextq_u32(splat(0), value, 2);
}

INLINE words broadcast_last(words value)
{
    return vdupq_laneq_u32(value, 3);
}

INLINE words permute(words value, words index)
{
    return (words)vqtbl1q_u8((uint8x16_t)value, (uint8x16_t)(index * 0x04040404U + 0x03020100U));
}

INLINE bool any_common_bit(words a, words b)
{
    return vmaxvq_u32(a & b) != 0;
}

INLINE uint32_t true_lanes_32(words comparison)
{
    return vaddvq_u32(comparison & (words){1, 2, 4, 8});
}

INLINE uint32_t true_lanes_64(longs comparison)
{
    return (uint32_t)vaddvq_u64(comparison & (longs){1, 2});
}

INLINE uint32_t sum_of_lanes(words value)
{
    return vaddvq_u32(value);
}

INLINE uint32_t max_of_lanes(words value)
{
    return vmaxvq_u32(value);
}

INLINE words max_words(words a, words b)
{
    return vmaxq_u32(a, b);
}

INLINE floats max_32(floats a, floats b)
{
    return vmaxq_f32(a, b);
}

INLINE doubles max_64(doubles a, doubles b)
{
    return vmaxq_f64(a, b);
}

INLINE words low_halves(const longs pair[2])
{
    return vuzp1q_u32((words)pair[0], (words)pair[1]);
}

INLINE words high_halves(const longs pair[2])
{
    return vuzp2q_u32((words)pair[0], (words)pair[1]);
}

INLINE void join_halves(words low, words high, longs pair[2])
{
    pair[0] = (longs)vzip1q_u32(low, high);
    pair[1] = (longs)vzip2q_u32(low, high);
}

INLINE uint8x16_t low_bytes(const words four[4])
{
    return vuzp1q_u8((uint8x16_t)vuzp1q_u16((uint16x8_t)four[0], (uint16x8_t)four[1]),
                     (uint8x16_t)vuzp1q_u16((uint16x8_t)four[2], (uint16x8_t)four[3]));
}

INLINE void widen_bytes(uint8x16_t bytes, words four[4])
{
    uint16x8_t first = vmovl_u8(vget_low_u8(bytes));
    uint16x8_t second = vmovl_high_u8(bytes);
    four[0] = vmovl_u16(vget_low_u16(first));
    four[1] = vmovl_high_u16(first);
    four[2] = vmovl_u16(vget_low_u16(second));
    four[3] = vmovl_high_u16(second);
}

INLINE unsigned store_layer(const words block[BLOCK_VECTORS], uint8_t *planes)
{
    uint8x16_t bytes[2] = {low_bytes(block), low_bytes(block + 4)};
    uint8x16_t first = (uint8x16_t)transpose_bits((longs)bytes[0]);
    uint8x16_t second = (uint8x16_t)transpose_bits((longs)bytes[1]);
    /* Each group of eight words gives one byte of every plane. */
    vst4_u8(planes, ((uint8x8x4_t){{vget_low_u8(first), vget_high_u8(first), vget_low_u8(second),
                                    vget_high_u8(second)}}));
    return bit_length(vmaxvq_u8(bytes[0] | bytes[1]));
}

INLINE void load_layer(const uint8_t *planes, unsigned count, words block[BLOCK_VECTORS])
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
    widen_bytes(first, block);
    widen_bytes(second, block + 4);
}

#define KERNELS haul_kernels_neon
#include "codec/kernels/table.h"
