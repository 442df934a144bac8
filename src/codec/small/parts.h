/* What the values of a tile are taken apart into, and by which rule. */
#ifndef HAUL_CODEC_SMALL_PARTS_H
#define HAUL_CODEC_SMALL_PARTS_H

#include "codec/rules/grid.h"
#include "codec/small/pass.h"

/* The values that become heads, rather than exceptions. */
struct window {
    double lowest, highest;
    struct validity validity;
    bool holds_all; /* of a tile's values, once it has been measured */
};

/* A value is a head and a tail. Heads are predicted, and tails are stored as they are. */
struct mapping {
    bool floating;
    /* On a lattice, a value is (base + head 2^tail_bits + tail) step + offset. */
    double step, offset;
    int64_t base;
    unsigned tail_bits;
    /* Otherwise, base + head counts the steps of 2^exponent (biased as in the type) in it, and the
     * tail has its other bits but for the lowest `zero_bits`. */
    unsigned exponent, zero_bits;
    /* Only for the encoder: */
    struct window window;
    double bound; /* a value that its point of the lattice misses by more is an exception */
};

/* The parts into which a tile's values are taken apart. */
struct parts {
    struct view heads;
    struct scale scale;
    struct bit_stream tails;
    uint32_t *low_words; /* of floating f64 values */
    uint8_t *exceptions; /* their values; the encoder gives the end, and gets the start */
};

/* Where some values go, how many their row has left, and which of them are exceptions. */
struct destination {
    uint8_t *at;
    ptrdiff_t left;
    uint32_t mask;
};

static inline bool has_tails(const struct mapping *mapping)
{
    return mapping->floating || mapping->tail_bits > 0;
}

#endif
