/* Instantiates the kernels on values for the type of REAL_BITS bits.
 *
 * Within them, `reals` is a vector of that type, `real_bits` the same as integers, and NAMED adds
 * the type's suffix. PARTS vectors of values make one vector of words. */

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

#define PARTS (REAL_BITS / 32)
#define REAL_LANES (LANES / PARTS)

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

#include "codec/kernels/quantize.h"
#include "codec/kernels/survey.h"

#undef NAMED
#undef real
#undef real_word
#undef reals
#undef real_bits
#undef PARTS
#undef REAL_LANES
