/* How the values of any type and mode reach stages that know only floats and doubles.
 *
 * A complex tile is carried as its two parts. Numbers that are not reals, or whose bound is
 * pointwise, are widened to reals and mapped to where the bound is the same for all. Those that
 * cannot go that way are exceptions, and are listed exactly. */
#ifndef HAUL_CODEC_CARRIER_CARRIER_H
#define HAUL_CODEC_CARRIER_CARRIER_H

#include "codec/kernels/carriers.h"
#include "codec/types.h"

/* A map's value is its number in a stream's list of stages. */
enum map {
    MAP_NONE = 0,   /* reals go to the stages as they are */
    MAP_WIDEN = 32, /* integers become reals */
    MAP_REBASE,     /* 64-bit integers do, as offsets from a base that each tile has */
    MAP_SHORTEN,    /* integers and 16-bit floats become their numbers in a short format */
    MAP_LOGARITHM,  /* reals become their logarithms, and their signs */
    MAP_END,
};

struct carrier {
    const struct number_type *number;
    bool complex_values, swap;
    enum map map;
    size_t real_size;           /* of what the stages are given */
    struct short_format format; /* for MAP_SHORTEN */
    double octaves_per_unit;    /* for MAP_LOGARITHM */
    struct validity validity;
    /* How far a number may move: by `reach`, and by `relative_reach` of itself. Only an encoder
     * knows these. */
    double reach, relative_reach;
};

/* Whether the stages see the array's own tiles, so that a payload is theirs alone. */
static inline bool is_direct(const struct carrier *carrier)
{
    return carrier->map == MAP_NONE && !carrier->complex_values;
}

/* A carrier with no map yet. */
struct carrier haul_carrier_start(const struct haul_array *array,
                                  const struct haul_settings *settings);

/* Passes the widened numbers, less `base`, that are no exceptions. The decoder confines numbers to
 * its `allowed` interval, so none leaves the type or the valid range. */
struct screen haul_carrier_screen(const struct carrier *carrier, double base);

#endif
