/* From a double to a value of the array's type: to_type gives the nearest, and this the next below.
 */
#ifndef HAUL_CODEC_ROUNDING_H
#define HAUL_CODEC_ROUNDING_H

#include "codec/rules/grid.h"

static inline double down_to_type(double value, size_t value_size)
{
    double nearest = to_type(value, value_size);
    return nearest > value ? nextafterf((float)nearest, -INFINITY) : nearest;
}

#endif
