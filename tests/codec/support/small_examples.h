/* Arrays that between them take every path through the preset `small`. */
#ifndef TESTS_CODEC_SUPPORT_SMALL_EXAMPLES_H
#define TESTS_CODEC_SUPPORT_SMALL_EXAMPLES_H

#include "relief.h"

/* What a stream's first tile is made of. A lattice is the default. */
enum trait {
    IS_FINE = 1 << 0,
    IS_FLOATING = 1 << 1,
    HAS_TAILS = 1 << 2,
    HAS_MASK = 1 << 3,
    IS_IN_PLANES = 1 << 4, /* and the other traits are those of the first */
    IS_IN_BLOCKS = 1 << 5,
};

struct small_example {
    struct haul_array array;
    struct relief relief;
    double bound;
    unsigned traits;
    bool rewritable;
    uint64_t checksum; /* of its stream, with the seed 0 */
    uint64_t tile_shape[3];
};

extern const struct small_example small_examples[];
extern const size_t small_example_count;

struct specimen small_example_specimen(const struct small_example *example, uint64_t seed);

#endif
