/* The stages that a stream can list, and the presets that name lists of them. */
#ifndef HAUL_CODEC_STAGES_H
#define HAUL_CODEC_STAGES_H

#include "codec/grid.h"

#define STAGE_NAMES                                                                                \
    {                                                                                              \
        "quantize", "transpose", "dedupe", "fold", "lorenzo", "pack"                               \
    }

enum {
    STAGE_COUNT = 6,
    /* The preset `fast`. With a bound it also has STAGE_QUANTIZE. */
    FAST_STAGES = EXACT_PATH | EXACT_OPTIONS,
};

/* What all tiles of a stream or message have in common. */
struct recipe {
    unsigned stages; /* those that a tile may use */
    bool swap;       /* the array is big-endian */
    struct grid grid;
    bool rewritable; /* values must come back as multiples of the step */
};

#endif
