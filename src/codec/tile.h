/* One tile through the stages. A payload delimits itself and depends on no other. */
#ifndef HAUL_CODEC_TILE_H
#define HAUL_CODEC_TILE_H

#include "base/bytes.h"
#include "codec/stages.h"
#include "codec/workspace.h"

/* `payload` has tile_room bytes. `ahead` is the tile that comes next, or NULL. Returns the size. */
size_t haul_tile_encode(struct workspace *work, const struct recipe *recipe, const struct box *box,
                        const struct box *ahead, uint8_t *payload);

/* Returns false if the payload is malformed. Whatever it holds, only `box` is written.
 * `past_cache` says that the values are too many to stay in the cache. */
bool haul_tile_decode(struct workspace *work, const struct recipe *recipe, struct reader *in,
                      const struct box *box, bool past_cache);

#endif
