/* Codes a tile's heads from coarse to fine.
 *
 * Halving the tile again and again, along one axis at a time, leaves one head. Each pass undoes a
 * halving: it predicts the heads that were dropped from those that were kept. */
#ifndef HAUL_CODEC_SMALL_PYRAMID_H
#define HAUL_CODEC_SMALL_PYRAMID_H

#include "base/bytes.h"
#include "codec/workspace.h"

/* Where the heads of a tile of this shape go. */
struct view haul_pyramid_base(const struct workspace *work, const struct box *box);

/* Replaces the heads by what the decoder will have. */
uint8_t *haul_pyramid_encode(const struct workspace *work, const struct parts *parts, uint8_t *out);
bool haul_pyramid_decode(const struct workspace *work, struct reader *in,
                         const struct parts *parts);

#endif
