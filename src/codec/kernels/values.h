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
#define FRACTION_BITS 23
#define EXPONENT_BIAS 127
#else
#define NAMED(name) name##_64
#define real double
#define real_word uint64_t
#define reals doubles
#define real_bits longs
#define FRACTION_BITS 52
#define EXPONENT_BIAS 1023
#endif

#define REAL_LANES (VECTOR_SIZE / sizeof(real))
#define STEP_VECTORS (SHORT_LANES / REAL_LANES)
#define OCTAVE ((real_word)1 << FRACTION_BITS) /* added to its bits, this doubles a real */
#define WHOLE_FROM ((real)OCTAVE)              /* every real from here on is an integer */
/* Adding this to a real below half of WHOLE_FROM, of either sign, rounds it to an integer, which it
 * leaves in the low bits of the sum. */
#define ROUNDER ((real)1.5 * WHOLE_FROM)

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

INLINE real_bits NAMED(sign_of)(reals value)
{
    return (real_bits)value & ~((real_word)-1 >> 1);
}

INLINE reals NAMED(choose)(real_bits mask, reals if_set, reals if_clear)
{
    return (reals)((mask & (real_bits)if_set) | (~mask & (real_bits)if_clear));
}

/* Between integers below WHOLE_FROM and reals. Not every instruction set converts 64 bits. */
INLINE reals NAMED(real_of_whole)(real_bits whole)
{
    return (reals)(whole | (real_bits)NAMED(splat_real)(WHOLE_FROM)) - WHOLE_FROM;
}

INLINE real_bits NAMED(whole_of_real)(reals value)
{
    return (real_bits)(value + WHOLE_FROM) & (OCTAVE - 1);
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

#include "codec/kernels/convert.h"
#include "codec/kernels/dequantize.h"
#include "codec/kernels/logarithm.h"
#include "codec/kernels/quantize.h"
#include "codec/kernels/screen.h"
#include "codec/kernels/shorten.h"
#include "codec/kernels/small/mapping.h"
#include "codec/kernels/survey.h"

#undef NAMED
#undef real
#undef real_word
#undef reals
#undef real_bits
#undef FRACTION_BITS
#undef EXPONENT_BIAS
#undef OCTAVE
#undef WHOLE_FROM
#undef ROUNDER
#undef STEP_VECTORS
#undef REAL_LANES
