/* From a bound to the map and the grid that keep it. */
#ifndef HAUL_CODEC_CARRIER_CHOICE_H
#define HAUL_CODEC_CARRIER_CHOICE_H

#include "codec/carrier/carrier.h"

/* What is left for the stages to do. */
struct carriage {
    struct carrier *carrier;
    struct grid grid;
    bool on_grid; /* reals must come back as multiples of the step, not just within the bound */
    bool exact;   /* no value changes */
};

/* Gives `carrier` its map. `bound` stands in for that of `settings`, and is absolute unless their
 * mode is pointwise. */
struct carriage haul_carrier_choose(struct carrier *carrier, const struct haul_settings *settings,
                                    double bound);

#endif
