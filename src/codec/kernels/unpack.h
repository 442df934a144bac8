/* From bit planes to residuals to words. */
#ifndef HAUL_CODEC_KERNELS_UNPACK_H
#define HAUL_CODEC_KERNELS_UNPACK_H

#include "codec/kernels/prefetch.h"

INLINE words unzigzag(words value)
{
    return (value >> 1) ^ -(value & 1);
}

INLINE void unpack_block(const uint8_t *planes, unsigned width, words block[BLOCK_VECTORS])
{
    if (__builtin_expect(width <= LAYER_PLANES, 1)) {
        load_layer(planes, width, block);
        return;
    }
    load_layer(planes, LAYER_PLANES, block);
    for (unsigned below = LAYER_PLANES; below < width; below += LAYER_PLANES) {
        words layer[BLOCK_VECTORS];
        load_layer(planes + PLANE_SIZE * (size_t)below,
                   (unsigned)smaller(width - below, LAYER_PLANES), layer);
        EACH_VECTOR (part)
            block[part] |= layer[part] << below;
    }
}

/* The part of a predictor that is undone while unpacking. Differences commute, so any lags that
 * remain can be undone afterwards. */
struct fused {
    bool predicted;
    bool unit_lag; /* undone by a running sum */
    int far_count; /* lags of a vector or more, undone by adding earlier output */
};

INLINE void unpack_with(const uint8_t *planes, const uint32_t *widths, size_t count,
                        struct fused fused, const size_t far[2], const struct box *ahead,
                        uint32_t *target)
{
    struct prefetcher prefetcher = start_prefetching(ahead);
    const size_t first = far[0];
    const size_t second = far[1];
    words total = {0};
    for (const uint32_t *end = widths + divide_up(count, BLOCK_LENGTH); widths < end; widths++) {
        prefetch_block(&prefetcher);
        words block[BLOCK_VECTORS];
        unpack_block(planes, *widths, block);
        planes += PLANE_SIZE * (size_t)*widths;
        EACH_VECTOR (part) {
            words value = fused.predicted ? unzigzag(block[part]) : block[part];
            if (fused.unit_lag) {
                words sums = prefix_sum(value);
                value = sums + total;
                total += broadcast_last(sums);
            }
            if (fused.far_count > 1)
                value += load(target - second) - load(target - second - first);
            if (fused.far_count > 0)
                value += load(target - first);
            store(target, value);
            target += LANES;
        }
    }
}

/* Undoes a difference at a lag shorter than a vector: a prefix sum over every lag-th lane. */
static void sum_near(uint32_t *target, size_t count, uint32_t lag)
{
    words last_of_phase = lane_numbers();
    for (size_t lane = 0; lane < LANES; lane++)
        last_of_phase[lane] = LANES - lag + last_of_phase[lane] % lag;
    words previous = {0};
    for (size_t at = 0; at < count; at += LANES) {
        words sums = load(target + at);
        for (uint32_t reach = lag; reach < LANES; reach *= 2)
            sums += permute(sums, (lane_numbers() - reach) % LANES) & ~first_lanes(reach);
        previous = sums + permute(previous, last_of_phase);
        store(target + at, previous);
    }
}

static void sum_far(uint32_t *target, size_t count, size_t lag)
{
    for (size_t at = 0; at < count; at += LANES)
        store(target + at, load(target + at) + load(target + at - lag));
}

INLINE void unpack_far(const uint8_t *planes, const uint32_t *widths, size_t count, bool unit_lag,
                       const struct predictor *far, const struct box *ahead, uint32_t *target)
{
    if (far->lag_count == 0)
        unpack_with(planes, widths, count, (struct fused){true, unit_lag, 0}, far->lags, ahead,
                    target);
    else if (far->lag_count == 1)
        unpack_with(planes, widths, count, (struct fused){true, unit_lag, 1}, far->lags, ahead,
                    target);
    else
        unpack_with(planes, widths, count, (struct fused){true, unit_lag, 2}, far->lags, ahead,
                    target);
}

static void unpack(const uint8_t *planes, const uint32_t *widths, size_t count,
                   const struct predictor *predictor, const struct box *ahead, uint32_t *target)
{
    struct predictor far = {0};
    if (!predictor) {
        unpack_with(planes, widths, count, (struct fused){0}, far.lags, NULL, target);
        return;
    }
    struct predictor rest = {0};
    bool unit_lag = false;
    for (unsigned index = 0; index < predictor->lag_count; index++) {
        size_t lag = predictor->lags[index];
        if (lag == 1 && !unit_lag)
            unit_lag = true;
        else if (lag >= LANES && far.lag_count < 2)
            far.lags[far.lag_count++] = lag;
        else
            rest.lags[rest.lag_count++] = lag;
    }
    if (unit_lag)
        unpack_far(planes, widths, count, true, &far, ahead, target);
    else
        unpack_far(planes, widths, count, false, &far, ahead, target);
    for (unsigned index = 0; index < rest.lag_count; index++) {
        if (rest.lags[index] < LANES)
            sum_near(target, count, (uint32_t)rest.lags[index]);
        else
            sum_far(target, count, rest.lags[index]);
    }
}

static size_t planes_size(const uint32_t *widths, size_t count)
{
    words total = {0};
    words largest = {0};
    for (size_t at = 0; at < count; at += LANES) {
        words width = load(widths + at) & first_lanes((ptrdiff_t)(count - at));
        total += width;
        largest = max_words(largest, width);
    }
    return max_of_lanes(largest) > MAX_WIDTH ? SIZE_MAX : PLANE_SIZE * (size_t)sum_of_lanes(total);
}

#endif
