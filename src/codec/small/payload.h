/* The interpolate stage: a whole tile of the preset `small`, as docs/format-small.md has it. */
#ifndef HAUL_CODEC_SMALL_PAYLOAD_H
#define HAUL_CODEC_SMALL_PAYLOAD_H

#include "base/bytes.h"
#include "codec/stages.h"
#include "codec/workspace.h"

/* Whether a plane's values lie on a lattice though the tile's do not, as when each level of a field
 * was packed by itself. */
bool haul_small_prefers_planes(const struct workspace *work, const struct recipe *recipe,
                               const struct box *box, const struct box *plane);

/* Returns NULL if the stage does not suit the tile. */
uint8_t *haul_small_encode(struct workspace *work, const struct recipe *recipe,
                           const struct box *box, uint8_t *out);
bool haul_small_decode(struct workspace *work, const struct recipe *recipe, struct reader *in,
                       const struct box *box);

#endif
