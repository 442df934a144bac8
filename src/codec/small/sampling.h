/* Places for samples, which cover a box evenly however many are taken. */
#ifndef HAUL_CODEC_SMALL_SAMPLING_H
#define HAUL_CODEC_SMALL_SAMPLING_H

#include "codec/rules/format.h"

/* Steps of 2^32 over the powers of the real root of x^4 = x + 1, which form no pattern. */
static inline size_t sample_along(size_t number, size_t axis, size_t length)
{
    static const uint32_t steps[AXES] = {0xd1b54a33U, 0xabc98389U, 0x8cb92ba7U};
    return (uint32_t)(0x80000000U + number * steps[axis]) * length >> 32;
}

static inline void sample_place(size_t number, const size_t lengths[AXES], size_t place[AXES])
{
    for (size_t axis = 0; axis < AXES; axis++)
        place[axis] = sample_along(number, axis, lengths[axis]);
}

#endif
