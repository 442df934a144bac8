/* Codes where a tile's exceptions lie: the places at which each plane starts or stops differing
 * from an earlier plane, or each of its rows from the one before. */
#ifndef HAUL_CODEC_SMALL_MASK_H
#define HAUL_CODEC_SMALL_MASK_H

#include "base/bytes.h"
#include "codec/workspace.h"

/* The mask is the workspace's. Both overwrite its entries. */
uint8_t *haul_mask_encode(const struct workspace *work, const struct box *box, uint8_t *out);
bool haul_mask_decode(const struct workspace *work, struct reader *in, const struct box *box,
                      size_t *exception_count);

#endif
