/* Cuts an array into tiles, numbered in C order.
 *
 * A band is the shortest run of tiles that covers one unbroken stretch of the array. Bands are
 * limited in size, which is what lets any array stream through bounded memory. */
#ifndef HAUL_CODEC_TILING_H
#define HAUL_CODEC_TILING_H

#include "codec/box.h"
#include "codec/rules/format.h"

#include <shorthaul/codec.h>

/* Whole bands: some tiles, and the bytes of the array that they cover. */
struct portion {
    size_t first_tile, tile_count;
    size_t offset, size;
};

static inline size_t tile_length(const struct tiling *tiling)
{
    return tiling->tile[PLANES] * tiling->tile[ROWS] * tiling->tile[COLUMNS];
}

/* `array` must be valid. Fails if the settings ask for tiles that cannot be had. */
enum haul_status haul_tiling_choose(const struct haul_array *array,
                                    const struct haul_settings *settings, struct tiling *tiling,
                                    struct haul_error *error);
/* No settings give more tiles than this. */
size_t haul_tiling_most_tiles(const struct haul_array *array);
/* Returns false if the format does not allow tiles of this shape. */
bool haul_tiling_adopt(const struct haul_array *array, const size_t tile[AXES],
                       struct tiling *tiling);

/* The same two for the blocks in which the fast stages take a large tile. */
struct tiling haul_tiling_choose_blocks(const struct box *box);
bool haul_tiling_adopt_blocks(const struct box *box, const size_t block[AXES],
                              struct tiling *tiling);

/* The bands from `first_tile` on that make about `size` bytes; empty at the end of the array. */
struct portion haul_tiling_portion(const struct tiling *tiling, size_t first_tile, size_t size);

/* Where tile `number` lies, given that the bytes of `portion` are at `values`. */
struct box haul_tiling_box(const struct tiling *tiling, const struct portion *portion,
                           const void *values, size_t number);

#endif
