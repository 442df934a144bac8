/* The fold stage: exact values as one or two lists of words that predict well. */
#ifndef HAUL_CODEC_STAGES_FOLD_H
#define HAUL_CODEC_STAGES_FOLD_H

#include "codec/stages/lorenzo.h"

/* Both overwrite the workspace's `low` and `high`. There is at least one value. */
uint8_t *haul_fold_encode(struct workspace *work, struct list values, const struct predictor *axes,
                          uint8_t *out);
bool haul_fold_decode(struct workspace *work, struct reader *in, struct list values);

#endif
