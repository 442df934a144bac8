/* Chooses how a tile's values become heads and tails, and stores the choice. */
#ifndef HAUL_CODEC_SMALL_MAPPING_H
#define HAUL_CODEC_SMALL_MAPPING_H

#include "base/bytes.h"
#include "codec/stages.h"
#include "codec/workspace.h"

/* `box` is in the host's byte order, and its rows have at least a group. False if every value would
 * be an exception. */
bool haul_mapping_choose(const struct workspace *work, const struct recipe *recipe,
                         const struct box *box, struct mapping *mapping, struct scale *scale);

uint8_t *haul_mapping_put(const struct mapping *mapping, const struct scale *scale, uint8_t *out);
bool haul_mapping_take(struct reader *in, size_t value_size, struct mapping *mapping,
                       struct scale *scale);

#endif
