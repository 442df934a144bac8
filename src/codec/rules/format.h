/* The constants of docs/format.md. Like all of this folder, it is shared by CPU and GPU code. */
#ifndef HAUL_CODEC_RULES_FORMAT_H
#define HAUL_CODEC_RULES_FORMAT_H

#include "base/integers.h"

/* A stage's number in a stream is the position of its bit. Stages run in this order. */
enum stage {
    STAGE_QUANTIZE = 1 << 0,
    STAGE_TRANSPOSE = 1 << 1,
    STAGE_DEDUPE = 1 << 2,
    STAGE_FOLD = 1 << 3,
    STAGE_LORENZO = 1 << 4,
    STAGE_PACK = 1 << 5,
    STAGE_INTERPOLATE = 1 << 6,
};

enum {
    /* A tile takes one of two paths, or is stored as it is. */
    QUANTIZED_PATH = STAGE_QUANTIZE | STAGE_LORENZO | STAGE_PACK,
    EXACT_PATH = STAGE_FOLD | STAGE_LORENZO | STAGE_PACK,
    EXACT_OPTIONS = STAGE_TRANSPOSE | STAGE_DEDUPE,
};

enum {
    MAX_HEADER_SIZE = 1024,
    MAX_TILE_LENGTH = 32768, /* values; also the most that a predictor's lags may add up to */
    MAX_SMALL_TILE_LENGTH = 1 << 21, /* with STAGE_INTERPOLATE */
    MAX_TILE_GROWTH = 1,             /* a payload is at most this much larger than its values */
    BLOCK_LENGTH = 32,               /* words that share a width */
    PLANE_SIZE = 4,                  /* bytes: one bit of each word of a block */
    MAX_LAGS = 3,
    FLAGS_PER_WORD = 16, /* of the dedupe stage */
    SIGN_LAST = 0x20,    /* in the form of a fold */
    SHIFT_MASK = 0x1f,
};

/* Sizes of fields, in bytes. */
enum {
    RECORD_SIZE_FIELD = 4,
    CHECKSUM_SIZE = 8,
    RECORD_FRAMING = RECORD_SIZE_FIELD + CHECKSUM_SIZE,
    MAX_RECORD_GROWTH = RECORD_FRAMING + MAX_TILE_GROWTH,
    INDEX_ENTRY_SIZE = 8,
    PLANES_SIZE_FIELD = 3,
    LAG_FIELD = 2,
    PATCH_COUNT_FIELD = 2,
};

/* The Lorenzo predictor: the residual is the words, differenced once at each lag. */
struct predictor {
    unsigned lag_count;
    size_t lags[MAX_LAGS];
};

/* An exact rearrangement of floating-point bits that makes their differences small. */
struct fold {
    unsigned shift; /* low bits dropped, since they are zero in every word */
    bool sign_last; /* the top bit moves to the bottom */
    uint32_t base;  /* subtracted afterwards */
};

/* These serve a word or a vector of words. */
#define FOLDED(word, fold)                                                                         \
    (((fold).sign_last ? ((word) << 1 >> (fold).shift) | (word) >> 31 : (word) >> (fold).shift) -  \
     (fold).base)
#define UNFOLDED(sum, fold)                                                                        \
    ((fold).sign_last ? ((sum) >> 1 << (fold).shift) | (sum) << 31 : (sum) << (fold).shift)

/* The mask of the values, of `count` in all, that exist in the block at `first`. */
PORTABLE uint32_t present_in_block(size_t first, size_t count)
{
    return (uint32_t)(((uint64_t)1 << smaller(count - first, BLOCK_LENGTH)) - 1);
}

enum {
    PLANES,
    ROWS,
    COLUMNS,
    AXES,
};

struct tiling {
    size_t value_size;
    size_t extent[AXES]; /* the array, seen as three axes */
    size_t tile[AXES];
    size_t tiles_along[AXES];
    size_t tile_count, tiles_per_band, band_size;
};

/* Gives a tile's shape, and returns the byte offset in the array of its first value. The tile after
 * the last starts at the end of the array. */
PORTABLE size_t locate_tile(const struct tiling *tiling, size_t number, size_t shape[AXES])
{
    const size_t *along = tiling->tiles_along;
    size_t corner[AXES];
    corner[COLUMNS] = number % along[COLUMNS] * tiling->tile[COLUMNS];
    corner[ROWS] = number / along[COLUMNS] % along[ROWS] * tiling->tile[ROWS];
    corner[PLANES] = smaller(number / along[COLUMNS] / along[ROWS] * tiling->tile[PLANES],
                             tiling->extent[PLANES]);
    for (int axis = 0; axis < AXES; axis++)
        shape[axis] = smaller(tiling->tile[axis], tiling->extent[axis] - corner[axis]);
    size_t row = corner[PLANES] * tiling->extent[ROWS] + corner[ROWS];
    return (row * tiling->extent[COLUMNS] + corner[COLUMNS]) * tiling->value_size;
}

#endif
