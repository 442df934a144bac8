/* A tile of at most MAX_TILE_LENGTH values through the stages of the preset `fast`. */
#ifndef HAUL_CODEC_FAST_H
#define HAUL_CODEC_FAST_H

#include "base/bytes.h"
#include "codec/stages.h"
#include "codec/workspace.h"

/* As haul_tile_encode and haul_tile_decode; `stages` is the payload's first byte. */
size_t haul_fast_encode(struct workspace *work, const struct recipe *recipe, const struct box *box,
                        const struct box *ahead, uint8_t *payload);
bool haul_fast_decode(struct workspace *work, const struct recipe *recipe, unsigned stages,
                      struct reader *in, const struct box *box, bool past_cache);

#endif
