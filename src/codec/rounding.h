/* From a double to a value of the array's type. */
#ifndef HAUL_CODEC_ROUNDING_H
#define HAUL_CODEC_ROUNDING_H

#include <math.h>
#include <stddef.h>

static inline double to_type(double value, size_t value_size)
{
    return value_size == sizeof(float) ? (float)value : value;
}

static inline double down_to_type(double value, size_t value_size)
{
    double nearest = to_type(value, value_size);
    return nearest > value ? nextafterf((float)nearest, -INFINITY) : nearest;
}

#endif
