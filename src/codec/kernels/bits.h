/* Kernels that rearrange bits without looking at their meaning. */
#ifndef HAUL_CODEC_KERNELS_BITS_H
#define HAUL_CODEC_KERNELS_BITS_H

#include "codec/kernels/vector.h"

static void split(const void *values, size_t count, uint32_t *low, uint32_t *high)
{
    const uint64_t *source = values;
    for (size_t at = 0; at < count; at += LANES) {
        longs pair[2] = {(longs)load(source + at), (longs)load(source + at + LANES / 2)};
        store(low + at, low_halves(pair));
        store(high + at, high_halves(pair));
    }
}

static void join(const uint32_t *low, const uint32_t *high, size_t count, void *values)
{
    uint64_t *target = values;
    for (size_t at = 0; at < count; at += LANES) {
        longs pair[2];
        join_halves(load(low + at), load(high + at), pair);
        store(target + at, (words)pair[0]);
        store(target + at + LANES / 2, (words)pair[1]);
    }
}

static uint32_t scan(const uint32_t *source, size_t count, size_t *sign_changes)
{
    words seen = {0};
    words changes = {0};
    size_t at = 1;
    for (; at + LANES <= count; at += LANES) {
        seen |= load(source + at);
        changes += (load(source + at) ^ load(source + at - 1)) >> 31;
    }
    uint32_t all = source[0];
    for (size_t lane = 0; lane < LANES; lane++)
        all |= seen[lane];
    *sign_changes = sum_of_lanes(changes);
    for (; at < count; at++) {
        all |= source[at];
        *sign_changes += (source[at] ^ source[at - 1]) >> 31;
    }
    return all;
}

static void fold_words(const uint32_t *source, size_t count, struct fold fold, uint32_t *folded)
{
    for (size_t at = 0; at < count; at += LANES) {
        words value = load(source + at);
        value = fold.sign_last ? (value << 1 >> fold.shift) | value >> 31 : value >> fold.shift;
        store(folded + at, value - fold.base);
    }
}

static void unfold_words(const uint32_t *folded, size_t count, struct fold fold, uint32_t *target)
{
    for (size_t at = 0; at < count; at += LANES) {
        words value = load(folded + at) + fold.base;
        store(target + at,
              fold.sign_last ? (value >> 1 << fold.shift) | value << 31 : value << fold.shift);
    }
}

/* Sets `count` words, at least one, to a pattern that repeats within a vector. */
INLINE void fill_words(uint32_t *target, size_t count, words pattern)
{
    for (; count > LANES; count -= LANES, target += LANES)
        store(target, pattern);
    store(target, blend(first_lanes((ptrdiff_t)count), pattern, load(target)));
}

static void hold(uint32_t *target, const struct stretches *stretches)
{
    for (size_t index = 0; index < stretches->count; index++) {
        uint32_t *start = target + stretches->starts[index];
        fill_words(start, stretches->ends[index] - stretches->starts[index], splat(start[-1]));
    }
}

#endif
