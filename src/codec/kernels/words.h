/* Instantiates the kernels on words of WORD_BITS bits.
 *
 * Within them, `vector` holds such words, and NAMED adds the size as a suffix. */

#if WORD_BITS == 16
#define NAMED(name) name##_16
#define word uint16_t
#define vector shorts
#define signed_vector signed_shorts
#else
#define NAMED(name) name##_32
#define word uint32_t
#define vector words
#define signed_vector signed_words
#endif

#define WORD_LANES (VECTOR_SIZE / sizeof(word))
#define BLOCK_VECTORS (BLOCK_LENGTH / WORD_LANES)

/* 0, -1, 1, -2, ... become 0, 1, 2, 3, ... */
INLINE vector NAMED(zigzag)(vector value)
{
    return (value + value) ^ (vector)((signed_vector)value >> (WORD_BITS - 1));
}

INLINE vector NAMED(unzigzag)(vector value)
{
    return (value >> 1) ^ -(value & 1);
}

INLINE vector NAMED(difference_once)(const word *at, const size_t lags[])
{
    return (vector)load(at) - (vector)load(at - lags[0]);
}

INLINE vector NAMED(difference_twice)(const word *at, const size_t lags[])
{
    return NAMED(difference_once)(at, lags) - NAMED(difference_once)(at - lags[1], lags);
}

INLINE vector NAMED(difference)(const word *at, const size_t lags[], unsigned lag_count)
{
    switch (lag_count) {
    case 0:
        return (vector)load(at);
    case 1:
        return NAMED(difference_once)(at, lags);
    case 2:
        return NAMED(difference_twice)(at, lags);
    default:
        return NAMED(difference_twice)(at, lags) - NAMED(difference_twice)(at - lags[2], lags);
    }
}

static void NAMED(hold)(void *target, const struct stretches *stretches)
{
    for (size_t index = 0; index < stretches->count; index++) {
        word *start = (word *)target + stretches->starts[index];
        size_t length = (size_t)stretches->ends[index] - stretches->starts[index];
        fill_bytes(start, length * sizeof(word), (words)((vector){0} + start[-1]));
    }
}

#include "codec/kernels/cost.h"
#include "codec/kernels/pack.h"
#include "codec/kernels/unpack.h"

#undef NAMED
#undef word
#undef vector
#undef signed_vector
#undef WORD_LANES
#undef BLOCK_VECTORS
