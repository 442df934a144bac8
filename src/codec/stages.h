/* The stages that a stream can list, and the presets that name lists of them. */
#ifndef HAUL_CODEC_STAGES_H
#define HAUL_CODEC_STAGES_H

#include "codec/grid.h"

/* A stage's number in a stream is the position of its bit. Stages run in this order. */
enum stage {
    STAGE_QUANTIZE = 1 << 0,
    STAGE_TRANSPOSE = 1 << 1,
    STAGE_DEDUPE = 1 << 2,
    STAGE_FOLD = 1 << 3,
    STAGE_LORENZO = 1 << 4,
    STAGE_PACK = 1 << 5,
};

#define STAGE_NAMES                                                                                \
    {                                                                                              \
        "quantize", "transpose", "dedupe", "fold", "lorenzo", "pack"                               \
    }

enum {
    STAGE_COUNT = 6,
    /* A tile takes one of two paths, or is stored as it is. */
    QUANTIZED_PATH = STAGE_QUANTIZE | STAGE_LORENZO | STAGE_PACK,
    EXACT_PATH = STAGE_FOLD | STAGE_LORENZO | STAGE_PACK,
    EXACT_OPTIONS = STAGE_TRANSPOSE | STAGE_DEDUPE,
    /* The preset `fast`. With a bound it also has STAGE_QUANTIZE. */
    FAST_STAGES = EXACT_PATH | EXACT_OPTIONS,
};

/* What all tiles of a stream or message have in common. */
struct recipe {
    unsigned stages; /* those that a tile may use */
    bool swap;       /* the array is big-endian */
    struct grid grid;
};

#endif
