/* The dedupe stage: a value that occurred earlier in the tile becomes the distance back to it.
 * That catches what prediction cannot: periodic images of atoms, scattered zeros, small alphabets.
 */
#ifndef HAUL_CODEC_STAGES_DEDUPE_H
#define HAUL_CODEC_STAGES_DEDUPE_H

#include "codec/stages/fold.h"

/* Estimates from a sample whether deduplication would beat an encoding of `size` bytes. */
bool haul_dedupe_promising(struct workspace *work, struct list values, size_t size);

uint8_t *haul_dedupe_encode(struct workspace *work, struct list values, uint8_t *out);
bool haul_dedupe_decode(struct workspace *work, struct reader *in, struct list values);

#endif
