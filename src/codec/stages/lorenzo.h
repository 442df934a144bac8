/* The Lorenzo stage: predicts words from their neighbours along the axes where that pays. */
#ifndef HAUL_CODEC_STAGES_LORENZO_H
#define HAUL_CODEC_STAGES_LORENZO_H

#include "codec/stages/pack.h"

#define MAX_COMPONENTS 16

/* The lag of each axis of `box` that is longer than 1. */
struct predictor haul_lorenzo_axes(const struct box *box);

/* The number of interleaved components, such as 3 for x, y, z, or 1 if there seem to be none.
 * `words` holds `count` values of `parts` words each. */
size_t haul_lorenzo_components(const struct kernels *kernels, const uint32_t *words, size_t count,
                               size_t parts);

/* Chooses among the lags of `axes`, then writes the choice and the packed residuals.
 * `words` is the workspace's `low` or `high`. */
uint8_t *haul_lorenzo_encode(struct workspace *work, const uint32_t *words, size_t count,
                             const struct predictor *axes, const struct box *ahead, uint8_t *out);
bool haul_lorenzo_decode(struct workspace *work, struct reader *in, size_t count,
                         const struct box *ahead, uint32_t *words);

#endif
