/* A box of numbers, in the host's byte order, through the carrier's map and the stages. */
#ifndef HAUL_CODEC_CARRIER_NUMBERS_H
#define HAUL_CODEC_CARRIER_NUMBERS_H

#include "codec/carrier/carrier.h"
#include "codec/tile.h"

uint8_t *haul_numbers_encode(struct workspace *work, const struct carrier *carrier,
                             const struct recipe *recipe, const struct box *numbers,
                             const struct box *ahead, uint8_t *out);
bool haul_numbers_decode(struct workspace *work, const struct carrier *carrier,
                         const struct recipe *recipe, struct reader *in, const struct box *numbers);

#endif
