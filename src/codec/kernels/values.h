/* Instantiates the kernels on values for the type of REAL_BITS bits.
 *
 * Within them, `reals` is a vector of that type, `real_bits` the same as integers, and NAMED adds
 * the type's suffix. A step is SHORT_LANES values, which fill STEP_VECTORS vectors. */

#if REAL_BITS == 32
#define NAMED(name) name##_32
#define real float
#define real_word uint32_t
#define reals floats
#define real_bits words
#else
#define NAMED(name) name##_64
#define real double
#define real_word uint64_t
#define reals doubles
#define real_bits longs
#endif

#define REAL_LANES (VECTOR_SIZE / sizeof(real))
#define STEP_VECTORS (SHORT_LANES / REAL_LANES)

INLINE reals NAMED(splat_real)(double value)
{
    return (real)value - (reals){0};
}

INLINE reals NAMED(load_reals)(const void *values, size_t at)
{
    return (reals)load((const uint8_t *)values + at * sizeof(real));
}

INLINE reals NAMED(magnitude)(reals value)
{
    return (reals)((real_bits)value & ((real_word)-1 >> 1));
}

struct NAMED(validity) {
    reals fills[HAUL_MAX_FILLS], lowest, highest;
    unsigned fill_count;
    bool limited;
};

INLINE struct NAMED(validity) NAMED(spread_validity)(const struct validity *declared)
{
    struct NAMED(validity) validity = {.lowest = NAMED(splat_real)(declared->lowest),
                                       .highest = NAMED(splat_real)(declared->highest),
                                       .fill_count = declared->fill_count,
                                       .limited = declared->limited};
    for (unsigned index = 0; index < declared->fill_count; index++)
        validity.fills[index] = NAMED(splat_real)(declared->fills[index]);
    return validity;
}

INLINE real_bits NAMED(are_invalid)(reals value, const struct NAMED(validity) * validity)
{
    real_bits found = {0};
    for (unsigned index = 0; index < validity->fill_count; index++)
        found |= (real_bits)(value == validity->fills[index]);
    if (validity->limited)
        found |= (real_bits)(value < validity->lowest) | (real_bits)(value > validity->highest);
    return found;
}

#include "codec/kernels/grid.h"

#include "codec/kernels/dequantize.h"
#include "codec/kernels/quantize.h"
#include "codec/kernels/survey.h"

#undef NAMED
#undef real
#undef real_word
#undef reals
#undef real_bits
#undef STEP_VECTORS
#undef REAL_LANES
