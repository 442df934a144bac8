/* One tile of an array of any type, as haul_tile_encode and haul_tile_decode take one of reals. */
#ifndef HAUL_CODEC_CARRIER_PAYLOAD_H
#define HAUL_CODEC_CARRIER_PAYLOAD_H

#include "codec/carrier/carrier.h"
#include "codec/tile.h"

size_t haul_payload_encode(struct workspace *work, const struct carrier *carrier,
                           const struct recipe *recipe, const struct box *box,
                           const struct box *ahead, uint8_t *payload);
bool haul_payload_decode(struct workspace *work, const struct carrier *carrier,
                         const struct recipe *recipe, struct reader *in, const struct box *box,
                         bool past_cache);

/* The same bytes as numbers, of which a complex value is two. Each is in its own byte order. */
static inline struct box box_of_parts(const struct carrier *carrier, const struct box *box)
{
    struct box numbers = *box;
    numbers.value_size = carrier->number->size;
    numbers.columns *= carrier->complex_values ? 2 : 1;
    return numbers;
}

#endif
