/* Between one block of unsigned words and its bit planes. */
#ifndef HAUL_CODEC_KERNELS_BLOCKS_H
#define HAUL_CODEC_KERNELS_BLOCKS_H

#include "codec/kernels/vector.h"

#define BATCH_BLOCKS 32

/* What a loop that packs or unpacks is specialised for. */
struct variant {
    bool predicted;     /* otherwise the words are unsigned, and packed as they are */
    bool unit_lag;      /* the lag of 1, which is handled in registers */
    unsigned far_count; /* the other lags, which are handled by loads */
};

/* Stores all sixteen planes, and returns how many are in use if that is more than one layer. */
INLINE unsigned store_all_layers(const shorts block[BLOCK_SHORTS], uint8_t *planes)
{
    if (LAYER_PLANES == 16)
        return store_layer(block, planes);
    store_layer(block, planes);
    shorts upper[BLOCK_SHORTS];
    UNROLLED (part, BLOCK_SHORTS)
        upper[part] = block[part] >> 8;
    return 8 + store_layer(upper, planes + PLANE_SIZE * (size_t)8);
}

/* Returns the block's width. */
INLINE unsigned pack_block_16(const shorts block[BLOCK_SHORTS], uint8_t *planes)
{
    shorts seen = {0};
    UNROLLED (part, BLOCK_SHORTS)
        seen |= block[part];
    if (LAYER_PLANES == 16 || any_common_bit((words)seen, splat(0xff00ff00U)))
        return store_all_layers(block, planes);
    return store_layer(block, planes);
}

INLINE unsigned pack_block_32(const words block[2 * BLOCK_SHORTS], uint8_t *planes)
{
    shorts halves[BLOCK_SHORTS];
    words seen = {0};
    UNROLLED (part, BLOCK_SHORTS) {
        halves[part] = low_halves_32(block + 2 * part);
        seen |= block[2 * part] | block[2 * part + 1];
    }
    if (!any_common_bit(seen, splat(0xffff0000U)))
        return pack_block_16(halves, planes);
    store_all_layers(halves, planes);
    UNROLLED (part, BLOCK_SHORTS)
        halves[part] = low_halves_32((words[2]){block[2 * part] >> 16, block[2 * part + 1] >> 16});
    return 16 + pack_block_16(halves, planes + PLANE_SIZE * (size_t)16);
}

INLINE void unpack_block_16(const uint8_t *planes, unsigned width, shorts block[BLOCK_SHORTS])
{
    if (LAYER_PLANES == 16 || width <= 8) {
        load_layer(planes, width, block);
        return;
    }
    shorts upper[BLOCK_SHORTS];
    load_layer(planes, 8, block);
    load_layer(planes + PLANE_SIZE * (size_t)8, width - 8, upper);
    UNROLLED (part, BLOCK_SHORTS)
        block[part] |= upper[part] << 8;
}

INLINE void unpack_block_32(const uint8_t *planes, unsigned width, words block[2 * BLOCK_SHORTS])
{
    shorts low[BLOCK_SHORTS];
    shorts high[BLOCK_SHORTS] = {0};
    unpack_block_16(planes, (unsigned)smaller(width, 16), low);
    if (width > 16)
        unpack_block_16(planes + PLANE_SIZE * (size_t)16, width - 16, high);
    UNROLLED (part, BLOCK_SHORTS)
        join_halves_32(low[part], high[part], block + 2 * part);
}

#endif
