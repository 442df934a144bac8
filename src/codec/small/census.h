/* What a sample of a tile says of its values. */
#ifndef HAUL_CODEC_SMALL_CENSUS_H
#define HAUL_CODEC_SMALL_CENSUS_H

#include "codec/box.h"
#include "codec/small/parts.h"

enum {
    MAX_CENSUS = 192,
};

/* The sampled values that are data, in rising order, and a window that any others should lie in. */
struct census {
    size_t count;
    double values[MAX_CENSUS];
    struct window window;
};

/* `grid` has the step 0 if there is no bound. An extreme value that stands apart is left out, since
 * it is likely a fill that nobody declared. */
void haul_census_take(const struct box *box, const struct grid *grid, struct census *census);

/* Leaves out of the window a value that a good share of the sample has, if there is one. */
void haul_census_except_commonest(struct census *census);

#endif
