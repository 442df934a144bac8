/* The precision of an array's type. to_type rounds to its nearest value, and this rounds down. */
#ifndef HAUL_CODEC_ROUNDING_H
#define HAUL_CODEC_ROUNDING_H

#include "codec/rules/grid.h"

#include <float.h>

static inline double down_to_type(double value, size_t value_size)
{
    double nearest = to_type(value, value_size);
    return nearest > value ? nextafterf((float)nearest, -INFINITY) : nearest;
}

static inline double epsilon_of_size(size_t value_size)
{
    return value_size == sizeof(float) ? FLT_EPSILON : DBL_EPSILON;
}

#endif
