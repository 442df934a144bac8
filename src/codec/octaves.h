/* Logarithms and powers for a search. C libraries differ in the last place of theirs, and every
 * machine must end on the same bound, so these use only exactly rounded arithmetic. */
#ifndef HAUL_CODEC_OCTAVES_H
#define HAUL_CODEC_OCTAVES_H

#include <float.h>
#include <math.h>

/* The base-2 logarithm at powers of two, and straight between them. */
static inline double octaves_of(double value)
{
    int exponent;
    double significand = frexp(fmin(fmax(value, DBL_MIN), DBL_MAX), &exponent);
    return exponent + 2 * significand - 2;
}

/* The inverse of that. */
static inline double value_of_octaves(double octaves)
{
    double whole = floor(octaves);
    return ldexp(1 + octaves - whole, (int)whole);
}

/* 10^(-decibels / 20), by a series. */
static inline double amplitude_of(double decibels)
{
    const double octaves_per_decibel = 0.16609640474436813;
    double octaves = fmax(-decibels * octaves_per_decibel, 4 * DBL_MIN_EXP);
    double whole = floor(octaves), sum = 1;
    for (int term = 16; term > 0; term--)
        sum = 1 + sum * (octaves - whole) * M_LN2 / term;
    return ldexp(sum, (int)whole);
}

#endif
