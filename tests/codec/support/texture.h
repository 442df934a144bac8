/* Kinds of data. They are made with exactly rounded operations alone, so that a seed gives the
 * same values on every machine. */
#ifndef TESTS_CODEC_SUPPORT_TEXTURE_H
#define TESTS_CODEC_SUPPORT_TEXTURE_H

#include "random.h"

#include "codec/box.h"

enum texture {
    CONSTANT,
    SMOOTH,      /* waves along every axis, between 260 and 300 */
    SIGNED,      /* the same around zero */
    NOISE,       /* uniform in [-1, 1) */
    RUNS,        /* stretches of equal values */
    MASKED,      /* smooth, with stretches of MASK_VALUE */
    SPECIALS,    /* smooth, strewn with NaN payloads, infinities and the ends of the type */
    SUBNORMAL,   /* up to twice the smallest normal number */
    ENORMOUS,    /* up to the largest finite number */
    WIDE,        /* over eighteen orders of magnitude */
    QUARTERS,    /* multiples of 1/4, which tie on a grid of a power of two */
    INTERLEAVED, /* x, y, z, x, y, z */
    REPEATS,     /* a few values, in no order */
    SITES,       /* interleaved, with a few values for each component */
    BITS,        /* any bits at all */
    TEXTURE_COUNT,
};

#define MASK_VALUE (-0x1p66)

/* The shape of the smooth textures, between -1 and 1. */
double texture_waves(const struct box *box, size_t index);

/* Sets the values of `box`, which has no gaps, in the host's byte order. */
void texture_paint(enum texture texture, const struct box *box, struct random *random);

/* A bound for such values: anything from below their ulp to above their range. */
double texture_draw_bound(enum texture texture, size_t value_size, struct random *random);

/* Rounds `value` to the type of `value_size` bytes, and gives its bits. */
uint64_t bits_of_value(double value, size_t value_size);
double value_of_bits(uint64_t bits, size_t value_size);

#endif
