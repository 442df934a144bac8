/* The stages that a stream can list, and the presets that name lists of them. */
#ifndef HAUL_CODEC_STAGES_H
#define HAUL_CODEC_STAGES_H

#include "codec/grid.h"

#define STAGE_NAMES                                                                                \
    {                                                                                              \
        "quantize", "transpose", "dedupe", "fold", "lorenzo", "pack", "interpolate"                \
    }

enum {
    STAGE_COUNT = 7,
    /* The preset `fast`. With a bound, a preset also has STAGE_QUANTIZE. */
    FAST_STAGES = EXACT_PATH | EXACT_OPTIONS,
    SMALL_STAGES = FAST_STAGES | STAGE_INTERPOLATE,
};

/* What all tiles of a stream or message have in common. */
struct recipe {
    unsigned stages; /* those that a tile may use */
    bool swap;       /* the array is big-endian */
    struct grid grid;
    bool rewritable; /* values must come back as multiples of the step */
};

static const struct recipe fast_and_exact = {.stages = FAST_STAGES};

#endif
