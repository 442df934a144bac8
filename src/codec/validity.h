/* Which finite values are data, and which only mark its absence. */
#ifndef HAUL_CODEC_VALIDITY_H
#define HAUL_CODEC_VALIDITY_H

#include <shorthaul/codec.h>

/* Each double is exactly a value of the array's type. */
struct validity {
    unsigned fill_count;
    bool limited; /* to the range from `lowest` to `highest` */
    double fills[HAUL_MAX_FILLS];
    double lowest, highest;
};

static inline bool has_exceptions(const struct validity *validity)
{
    return validity->fill_count > 0 || validity->limited;
}

struct validity haul_validity_of(const struct haul_settings *settings, size_t value_size);

bool haul_validity_admits(const struct validity *validity, double value);

#endif
