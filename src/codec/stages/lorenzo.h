/* The Lorenzo stage: predicts words from their neighbours along the axes where that pays. */
#ifndef HAUL_CODEC_STAGES_LORENZO_H
#define HAUL_CODEC_STAGES_LORENZO_H

#include "codec/stages/pack.h"

/* The number of interleaved components, such as 3 for x, y, z, or 1 if there seem to be none.
 * Each value is `parts` of the words. */
size_t haul_lorenzo_components(const struct kernels *kernels, struct list words, size_t parts);

/* Chooses among the lags of `axes`, then writes the choice and the packed residuals.
 * `words` lie in the workspace's `low` or `high`. */
uint8_t *haul_lorenzo_encode(struct workspace *work, struct list words,
                             const struct predictor *axes, uint8_t *out);
bool haul_lorenzo_decode(struct workspace *work, struct reader *in, struct list words);

#endif
