/* From words to residuals to bit planes, and estimates of what that would cost. */
#ifndef HAUL_CODEC_KERNELS_PACK_H
#define HAUL_CODEC_KERNELS_PACK_H

#include "codec/kernels/prefetch.h"

/* In place of a number of lags: the words are unsigned, and packed as they are. */
#define UNPREDICTED (-1)

/* 0, -1, 1, -2, ... become 0, 1, 2, 3, ... */
INLINE words zigzag(words value)
{
    return (value + value) ^ (words)((signed_words)value >> 31);
}

INLINE words difference_1(const uint32_t *at, const size_t lags[])
{
    return load(at) - load(at - lags[0]);
}

INLINE words difference_2(const uint32_t *at, const size_t lags[])
{
    return difference_1(at, lags) - difference_1(at - lags[1], lags);
}

INLINE words residual(const uint32_t *at, const size_t lags[], int lag_count)
{
    switch (lag_count) {
    case UNPREDICTED:
        return load(at);
    case 0:
        return zigzag(load(at));
    case 1:
        return zigzag(difference_1(at, lags));
    case 2:
        return zigzag(difference_2(at, lags));
    default:
        return zigzag(difference_2(at, lags) - difference_2(at - lags[2], lags));
    }
}

/* Returns the block's width. */
INLINE unsigned pack_block(words block[BLOCK_VECTORS], uint8_t *planes)
{
    words seen = {0};
    EACH_VECTOR (part)
        seen |= block[part];
    unsigned below = 0;
    for (; __builtin_expect(any_common_bit(seen, splat(~0U << LAYER_PLANES)), 0);
         below += LAYER_PLANES) {
        store_layer(block, planes + PLANE_SIZE * (size_t)below);
        seen >>= LAYER_PLANES;
        EACH_VECTOR (part)
            block[part] >>= LAYER_PLANES;
    }
    return below + store_layer(block, planes + PLANE_SIZE * (size_t)below);
}

INLINE uint8_t *pack_with(const uint32_t *source, size_t count, struct predictor predictor,
                          int lag_count, const struct box *ahead, uint32_t *widths, uint8_t *planes)
{
    struct prefetcher prefetcher = start_prefetching(ahead);
    words block[BLOCK_VECTORS];
    const uint32_t *end = source + count / BLOCK_LENGTH * BLOCK_LENGTH;
    for (; source < end; source += BLOCK_LENGTH) {
        prefetch_block(&prefetcher);
        EACH_VECTOR (part)
            block[part] = residual(source + part * LANES, predictor.lags, lag_count);
        unsigned width = pack_block(block, planes);
        *widths++ = width;
        planes += PLANE_SIZE * (size_t)width;
    }
    ptrdiff_t rest = (ptrdiff_t)(count % BLOCK_LENGTH);
    if (rest == 0)
        return planes;
    EACH_VECTOR (part)
        block[part] = residual(source + part * LANES, predictor.lags, lag_count) &
                      first_lanes(rest - (ptrdiff_t)(part * LANES));
    unsigned width = pack_block(block, planes);
    *widths = width;
    return planes + PLANE_SIZE * (size_t)width;
}

static uint8_t *pack(const uint32_t *source, size_t count, const struct predictor *predictor,
                     const struct box *ahead, uint32_t *widths, uint8_t *planes)
{
    if (!predictor)
        return pack_with(source, count, (struct predictor){0}, UNPREDICTED, NULL, widths, planes);
    switch (predictor->lag_count) {
    case 0:
        return pack_with(source, count, *predictor, 0, ahead, widths, planes);
    case 1:
        return pack_with(source, count, *predictor, 1, ahead, widths, planes);
    case 2:
        return pack_with(source, count, *predictor, 2, ahead, widths, planes);
    default:
        return pack_with(source, count, *predictor, 3, ahead, widths, planes);
    }
}

/* About log2(1 + value), in cost units: the exponent and first digits of the value as a float. */
INLINE words logarithm(words value)
{
    const words convertible = splat(INT32_MAX - 1);
    signed_words capped = (signed_words)~max_words(~value, ~convertible);
    words bits = (words) __builtin_convertvector(capped + 1, floats);
    return bits / ((1U << 23) / COST_UNIT) - 127 * COST_UNIT;
}

static uint32_t block_cost(const uint32_t *source, struct sample sample,
                           const struct predictor *predictor)
{
    uint32_t cost = 0;
    for (size_t index = 0; index < sample.count; index++) {
        const uint32_t *at = source + sample.first + index * sample.stride;
        words largest = {0};
        EACH_VECTOR (part)
            largest = max_words(
                largest, residual(at + part * LANES, predictor->lags, (int)predictor->lag_count));
        cost += max_of_lanes(logarithm(largest));
    }
    return cost;
}

static uint32_t word_cost(const uint32_t *source, struct sample sample, size_t lag)
{
    words cost = {0};
    for (size_t index = 0; index < sample.count; index++) {
        const uint32_t *at = source + sample.first + index * sample.stride;
        EACH_VECTOR (part)
            cost += logarithm(residual(at + part * LANES, &lag, 1));
    }
    return sum_of_lanes(cost);
}

#endif
