/* A carrier's map as an entry in a header's list of stages. */
#ifndef HAUL_CODEC_CARRIER_STAGE_H
#define HAUL_CODEC_CARRIER_STAGE_H

#include "base/bytes.h"
#include "codec/carrier/carrier.h"

static inline bool is_map(uint64_t stage)
{
    return stage >= MAP_WIDEN && stage < MAP_END;
}

const char *haul_map_name(enum map map);

/* Writes the map's number and its parameters. */
uint8_t *haul_map_put(uint8_t *out, const struct carrier *carrier);

/* Reads the parameters of `map`, with their size. False if the carrier's type cannot have them. */
bool haul_map_take(struct reader *in, enum map map, struct carrier *carrier);

#endif
