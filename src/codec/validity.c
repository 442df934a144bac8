#include "codec/validity.h"

#include "codec/rounding.h"

struct validity haul_validity_of(const struct haul_settings *settings, size_t value_size)
{
    struct validity validity = {.fill_count = settings->fill_count,
                                .limited = settings->has_valid_range};
    for (unsigned index = 0; index < validity.fill_count; index++)
        validity.fills[index] = to_type(settings->fills[index], value_size);
    /* Rounded inwards, the range suits readers that round its ends and those that do not. */
    if (validity.limited) {
        validity.lowest = -down_to_type(-settings->valid_min, value_size);
        validity.highest = down_to_type(settings->valid_max, value_size);
    }
    return validity;
}

bool haul_validity_admits(const struct validity *validity, double value)
{
    for (unsigned index = 0; index < validity->fill_count; index++)
        if (value == validity->fills[index])
            return false;
    return !validity->limited || (value >= validity->lowest && value <= validity->highest);
}
