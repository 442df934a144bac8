/* One thread's working memory for the preset `small`. The fast stages touch none of it. */
#ifndef HAUL_CODEC_SMALL_SCRATCH_H
#define HAUL_CODEC_SMALL_SCRATCH_H

#include "codec/small/pass.h"

enum {
    SMALL_BUFFERS = 12,
    MAX_OBSERVATIONS = 320,
    /* Floats or entries for each value. The most are needed for rows of 17, whose six levels are
     * mostly padding; little of it is ever touched. */
    PADDING_FACTOR = 13,
};

struct small_scratch {
    void *values;   /* the tile, if it must be turned or its bytes reversed */
    uint8_t *rival; /* another encoding of the tile, which may prove smaller */
    float *levels, *history;
    uint32_t *entries, *low_words;
    uint16_t *mask;
    struct observations *observations;
    uint8_t *exceptions;
    uint8_t *tokens_end, *bits_end, *tails_end; /* of streams that are written backwards */
};

#endif
