/* Finds that exact values are all an offset plus a multiple of a step, as they are when they were
 * once integers: heights in metres, counts, or fields that were packed in GRIB. */
#ifndef HAUL_CODEC_SMALL_LATTICE_H
#define HAUL_CODEC_SMALL_LATTICE_H

#include "codec/small/census.h"

struct lattice {
    double step, offset;
};

/* As the decoder computes it. */
static inline double point_of(struct lattice lattice, double code, size_t value_size)
{
    return to_type(to_type(code * lattice.step, value_size) + lattice.offset, value_size);
}

/* The census's window has been shrunk to the tile's values. */
bool haul_lattice_find(const struct census *census, size_t value_size, double least_step,
                       struct lattice *lattice);

#endif
