/* Seeded random numbers that are the same on every machine.
 * C leaves the order of arguments and operands open, so draw at most once in an expression. */
#ifndef TESTS_CODEC_SUPPORT_RANDOM_H
#define TESTS_CODEC_SUPPORT_RANDOM_H

#include "base/integers.h"

#include <stdbool.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct random {
    uint64_t state;
};

/* SplitMix64, for which consecutive seeds are as good as any. */
static inline uint64_t random_bits(struct random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline size_t random_below(struct random *random, size_t limit)
{
    return limit > 1 ? random_bits(random) % limit : 0;
}

static inline bool one_in(struct random *random, size_t chances)
{
    return random_below(random, chances) == 0;
}

/* In [0, 1). */
static inline double random_fraction(struct random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

/* From 1 to `most`, with every order of magnitude equally likely. */
static inline size_t random_length(struct random *random, size_t most)
{
    size_t least = (size_t)1 << random_below(random, bit_length((uint32_t)most));
    return larger(1, smaller(most, least + random_below(random, least)));
}

static inline void random_bytes(struct random *random, void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t bits = random_bits(random);
        memcpy((uint8_t *)bytes + at, &bits, smaller(size - at, sizeof bits));
    }
}

#endif
