/* Patches: the stretches of equal values that the quantize stage stores exactly.
 * A lone miss is a stretch of one, and a land mask is one stretch for each coast. */
#ifndef HAUL_CODEC_STAGES_PATCHES_H
#define HAUL_CODEC_STAGES_PATCHES_H

#include "codec/stages/fold.h"

/* Copies each stretch's value to `patches`, and counts those that differ from the one before.
 * Only those cost much: a fill that recurs is almost free. */
size_t haul_patches_collect(struct list values, const struct stretches *stretches, void *patches);

/* There is at least one stretch. Encoding overwrites `stretches`. */
uint8_t *haul_patches_encode(struct workspace *work, const struct stretches *stretches,
                             struct list patches, uint8_t *out);
/* Reads `count` patches, at most one for each value, and applies them to `values`. */
bool haul_patches_decode(struct workspace *work, struct reader *in, size_t count,
                         struct list values);

#endif
