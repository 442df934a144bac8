/* How an encoder chooses among what the format allows. CPU and GPU measure the same samples, and
 * these rules make of them the same bytes. */
#ifndef HAUL_CODEC_RULES_CHOICES_H
#define HAUL_CODEC_RULES_CHOICES_H

#include "codec/rules/grid.h"

/* ---- The form of the codes ---- */

#define FORM_SAMPLES 8

/* A costly patch takes 5 to 10 bytes. Up to one in this many values, larger codes are not tried. */
#define VALUES_PER_PATCH 256
/* Rounding misses one value in this many where the step is some 8 units in the last place. With
 * fewer misses, storing every value exactly would cost more bits than the patches do. */
#define VALUES_PER_MISS 16

/* The most costly patches with which a form is worth encoding. */
PORTABLE size_t patch_allowance(struct code_form form, size_t value_size, size_t count)
{
    return form.size == value_size ? count / 2 : count / VALUES_PER_PATCH;
}

/* Where one of the scattered values that suggest a form lies along an axis. */
PORTABLE size_t form_sample_place(size_t sample, size_t axis, size_t length)
{
    return sample * (2 * axis + 1) % FORM_SAMPLES * length / FORM_SAMPLES;
}

/* The median of the distinct codes, in which an undeclared fill counts once. It is found by rank,
 * since sorting would branch on the data. */
PORTABLE int64_t typical_code(const int64_t *codes, size_t count)
{
    bool first[FORM_SAMPLES];
    size_t distinct = 0;
    for (size_t index = 0; index < count; index++) {
        first[index] = true;
        for (size_t earlier = 0; earlier < index; earlier++)
            first[index] &= codes[earlier] != codes[index];
        distinct += first[index];
    }
    int64_t median = 0;
    for (size_t index = 0; index < count; index++) {
        size_t rank = 0;
        for (size_t other = 0; other < count; other++)
            rank += first[other] & (codes[other] < codes[index]);
        median = rank == distinct / 2 ? codes[index] : median;
    }
    return median;
}

/* Whether `form` holds all of `codes` but those equal to one stray, which may be a fill. */
PORTABLE bool form_suits(struct code_form form, size_t value_size, const int64_t *codes,
                         size_t count)
{
    size_t stray = count;
    for (size_t index = 0; index < count; index++) {
        if (form_holds(form, value_size, codes[index]))
            continue;
        if (stray < count && codes[stray] != codes[index])
            return false;
        stray = index;
    }
    return form_holds(form, value_size, form.base);
}

/* The smallest form that suits the sampled values. */
PORTABLE struct code_form choose_form(const struct grid *grid, size_t value_size,
                                      const double values[FORM_SAMPLES])
{
    int64_t codes[FORM_SAMPLES];
    size_t count = 0;
    for (size_t sample = 0; sample < FORM_SAMPLES; sample++)
        count += code_of_value(grid, value_size, values[sample], &codes[count]);
    struct code_form form = {sizeof(uint16_t), typical_code(codes, count) / 2 * 2};
    while (form.size < value_size && !form_suits(form, value_size, codes, count))
        form.size *= 2;
    form.base = form_holds(form, value_size, form.base) ? form.base : 0;
    return form;
}

/* ---- Predictors ---- */

enum {
    MAX_COMPONENTS = 16,
    PREDICTOR_SAMPLES = 12,
    COMPONENT_SAMPLES = 6,
    BLOCKS_PER_SAMPLE = 8, /* at least, so that a small tile spends little on choosing */
    /* Costs are in 1/COST_UNIT bits. The bits of a float are nearly linear in its logarithm, so
     * converting 1 + residual gives its cost, plus a constant that no comparison sees. */
    COST_UNIT = 16,
    BITS_PER_COST = (1 << 23) / COST_UNIT,
};

/* Blocks that stand for a whole array: `count` of them, from word `first`, `stride` apart. */
struct sample {
    size_t first, stride, count;
};

/* Spreads at most `wanted` blocks over the words from `first` to `end`; none if there are too few.
 * An odd stride keeps them out of step with rows. */
PORTABLE struct sample spread_sample(size_t first, size_t end, size_t wanted)
{
    struct sample sample = {0, 0, 0};
    if (end < first + BLOCK_LENGTH)
        return sample;
    uint32_t blocks = (uint32_t)(end - first) / BLOCK_LENGTH;
    uint32_t count = (uint32_t)smaller(wanted, divide_up(blocks, BLOCKS_PER_SAMPLE));
    size_t stride = (blocks / count - 1) | 1;
    sample.first = first + (blocks - 1 - stride * (count - 1)) / 2 * BLOCK_LENGTH;
    sample.stride = stride * BLOCK_LENGTH;
    sample.count = count;
    return sample;
}

/* The lag of each axis that is longer than 1. The first is always 1. */
PORTABLE struct predictor axes_of(size_t planes, size_t rows, size_t columns)
{
    struct predictor axes = {0, {0, 0, 0}};
    if (columns > 1)
        axes.lags[axes.lag_count++] = 1;
    if (rows > 1)
        axes.lags[axes.lag_count++] = columns;
    if (planes > 1)
        axes.lags[axes.lag_count++] = columns * rows;
    return axes;
}

/* What the lags of `axes` become within one component. */
PORTABLE struct predictor axes_within(const struct predictor *axes, size_t components)
{
    struct predictor within = {1, {1, 0, 0}};
    for (unsigned axis = 0; axis < axes->lag_count; axis++)
        if (axes->lags[axis] > components && axes->lags[axis] % components == 0)
            within.lags[within.lag_count++] = axes->lags[axis] / components;
    return within;
}

PORTABLE struct predictor subset_of(const struct predictor *axes, unsigned members)
{
    struct predictor chosen = {0, {0, 0, 0}};
    for (unsigned axis = 0; axis < axes->lag_count; axis++)
        if (members >> axis & 1)
            chosen.lags[chosen.lag_count++] = axes->lags[axis];
    return chosen;
}

/* The lowest wins. The first axis alone is the safest guess, so it wins ties, as on a sample of
 * constants or on none. */
PORTABLE uint64_t rank_of_subset(unsigned members, uint32_t cost)
{
    return (uint64_t)(cost + (members != 1)) << MAX_LAGS | members;
}

PORTABLE struct predictor subset_of_rank(const struct predictor *axes, uint64_t rank)
{
    return subset_of(axes, rank % (1 << MAX_LAGS));
}

/* `costs` has, for each period from 1, that of differencing the sample at so many values of `parts`
 * words. A longer period must save a bit a value, so that neither noise nor a multiple wins. */
PORTABLE size_t choose_components(const uint32_t costs[MAX_COMPONENTS], struct sample sample,
                                  size_t parts)
{
    size_t margin = COST_UNIT * sample.count * BLOCK_LENGTH / parts;
    size_t best = 0;
    for (size_t index = 1; index < MAX_COMPONENTS; index++)
        best = costs[index] + margin < costs[best] ? index : best;
    return best + 1;
}

/* ---- Folds ---- */

/* A sign on top widens its block by several bits when it changes; at the bottom it costs one bit in
 * every block. They break even near one change in this many values. */
#define VALUES_PER_SIGN_CHANGE 128

/* `seen` is the union of the words' bits, and `sign_changes` is 0 for words without a sign. */
PORTABLE struct fold choose_fold(uint32_t first_word, uint32_t seen, size_t sign_changes,
                                 size_t count)
{
    seen |= 0x80000000U;
    struct fold fold = {bit_length(seen & -seen) - 1, sign_changes > count / VALUES_PER_SIGN_CHANGE,
                        0};
    fold.base = FOLDED(first_word, fold);
    return fold;
}

/* ---- Repeats. A value's candidate is the last earlier one with the same hash, or the first. ----
 */

enum {
    MIN_DEDUPE_LENGTH = 64,
    DISTANCE_BITS = 14, /* what a repeat usually costs, beside its flag */
    MAX_HASH_BITS = 14, /* so that the table stays in a CPU's first-level cache */
};

PORTABLE unsigned hash_bits(size_t count)
{
    return (unsigned)smaller(bit_length((uint32_t)count - 1) + 1, MAX_HASH_BITS);
}

/* Fibonacci hashing. A float's variety may lie in its high bits alone, so those are mixed down. */
PORTABLE uint32_t hash_of(uint64_t value, unsigned bits)
{
    return (uint32_t)(((value ^ value >> 29) * 0x9e3779b97f4a7c15U) >> (64 - bits));
}

/* Whether to look for repeats among `count` values that otherwise take `size` bytes. */
PORTABLE bool repeats_may_matter(size_t count, size_t size)
{
    return count >= MIN_DEDUPE_LENGTH && size >= count;
}

/* If a share p of n values are repeats, then s samples hold about p s^2 / n pairs. So 5 sqrt(n)
 * samples find several wherever p is large enough to matter. */
PORTABLE uint32_t repeat_sample_stride(size_t count)
{
    return (uint32_t)sqrt((double)count) / 5;
}

/* Never 0, so that the value before can be read too. */
PORTABLE uint32_t repeat_sample_place(uint32_t sample, uint32_t stride)
{
    return 1 + sample * stride + ((uint16_t)(sample * sample * 0x9e37U) * stride >> 16);
}

struct repeat_census {
    uint32_t stride, samples;
    uint32_t runs;  /* samples equal to the value before them */
    uint32_t pairs; /* of the others, those equal to their candidate among the samples */
};

PORTABLE bool dedupe_is_promising(struct repeat_census census, size_t count, size_t size)
{
    const double worthwhile = 0.06; /* of the size, for a stage this slow */
    double bits = 8 * (double)size / (double)count;
    /* Each end of a run widens a whole block, which matters if the values between runs are wide. */
    double runs = (double)census.runs / census.samples;
    if (runs > 0.125 && bits > (int)DISTANCE_BITS * (1 - runs / 2))
        return true;
    /* With c earlier copies of a value on average, it has at least one with chance c / (1 + c). */
    double copies = (double)(census.pairs * census.stride) / (census.samples - census.runs + 1);
    return copies / (1 + copies) * (bits - (int)DISTANCE_BITS) - 1 > worthwhile * bits;
}

#endif
