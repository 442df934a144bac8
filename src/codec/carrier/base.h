/* The base from which a tile's 64-bit integers are offsets, since a double cannot hold them all. */
#ifndef HAUL_CODEC_CARRIER_BASE_H
#define HAUL_CODEC_CARRIER_BASE_H

#include "codec/box.h"
#include "codec/carrier/carrier.h"

/* A base is counted in units of 2^BASE_SHIFT, so that a double holds it exactly. */
#define BASE_SHIFT 24
/* A number that is further from the base is an exception. */
#define MAX_OFFSET 0x1p50

/* Gives a multiple of the step near the middle of a few of the numbers. */
int64_t haul_carrier_base(const struct carrier *carrier, const struct box *numbers);

#endif
