/* The Lorenzo stage. */
#ifndef HAUL_CODEC_GPU_LORENZO_H
#define HAUL_CODEC_GPU_LORENZO_H

#include "codec/gpu/pack.h"

PORTABLE uint32_t cost_of(float size)
{
    return bits_of_float(size) / BITS_PER_COST;
}

PORTABLE void clear_costs(struct work work)
{
    FOR_EACH (index, MAX_COMPONENTS)
        work.shared->costs[index] = 0;
    group_barrier();
}

/* Each value is `parts` of the words. */
PORTABLE uint32_t count_components(struct work work, struct list words, uint32_t parts)
{
    struct sample sample = spread_sample(MAX_COMPONENTS * parts, words.count, COMPONENT_SAMPLES);
    clear_costs(work);
    FOR_EACH (task, MAX_COMPONENTS * sample.count) {
        uint32_t first = (uint32_t)(sample.first + task / MAX_COMPONENTS * sample.stride);
        uint32_t lag = (task % MAX_COMPONENTS + 1) * parts, cost = 0;
        for (uint32_t at = first; at < first + BLOCK_LENGTH; at++) {
            uint32_t residual = zigzag(word_at(words, at) - word_at(words, at - lag), words.size);
            cost += cost_of((float)((words.size == 2 ? residual : residual >> 2) + 1));
        }
        local_add(&work.shared->costs[task % MAX_COMPONENTS], cost);
    }
    group_barrier();
    uint32_t costs[MAX_COMPONENTS];
    for (uint32_t index = 0; index < MAX_COMPONENTS; index++)
        costs[index] = work.shared->costs[index];
    group_barrier();
    return (uint32_t)choose_components(costs, sample, parts);
}

PORTABLE struct predictor choose_predictor(struct work work, struct list words,
                                           const struct predictor *axes)
{
    struct sample sample = spread_sample(0, words.count, PREDICTOR_SAMPLES);
    uint32_t subsets = 1U << axes->lag_count;
    clear_costs(work);
    FOR_EACH (task, subsets * sample.count) {
        struct predictor candidate = subset_of(axes, task % subsets);
        struct differencing form = differencing_of(&candidate);
        uint32_t first = (uint32_t)(sample.first + task / subsets * sample.stride);
        uint32_t previous = far_difference(words, form, first - 1), largest = 0;
        for (uint32_t at = first; at < first + BLOCK_LENGTH; at++)
            largest = combine(MAXIMUM, largest, next_residual(words, form, at, &previous));
        local_add(&work.shared->costs[task % subsets], cost_of((float)largest + 1));
    }
    group_barrier();
    uint64_t best = ~(uint64_t)0;
    for (uint32_t members = 0; members < subsets; members++)
        best = smaller(best, rank_of_subset(members, work.shared->costs[members]));
    group_barrier();
    return subset_of_rank(axes, best);
}

PORTABLE void encode_predicted(struct work work, struct list words, const struct predictor *axes,
                               struct writer *out)
{
    struct predictor predictor = choose_predictor(work, words, axes);
    put(out, predictor.lag_count, 1);
    for (uint32_t index = 0; index < predictor.lag_count; index++)
        put(out, predictor.lags[index], LAG_FIELD);
    pack(work, words, differencing_of(&predictor), out);
}

PORTABLE void add_along(struct list words, uint32_t first, uint32_t end, uint32_t lag, uint32_t sum)
{
    for (uint32_t at = first; at < end; at += lag) {
        sum += word_at(words, at);
        set_word(words, at, sum);
    }
}

/* Undoes one difference. Seen as rows of `lag` words, that is a running sum down each column. If
 * the columns are too few to busy the group, each is cut into segments whose totals are found
 * first. */
PORTABLE void sum_at_lag(struct work work, struct list words, uint32_t lag)
{
    uint32_t segments = THREADS / lag;
    if (segments < 2) {
        FOR_EACH (column, lag)
            add_along(words, column, words.count, lag, 0);
        group_barrier();
        return;
    }
    /* An odd number of rows keeps the segments out of each other's banks. */
    uint32_t length = ((words.count + lag * segments - 1) / (lag * segments) | 1) * lag;
    uint32_t segment = thread_number() / lag, column = thread_number() % lag;
    uint32_t first = segment * length + column, total = 0, before = 0;
    uint32_t end = (uint32_t)smaller((segment + 1) * length, words.count);
    for (uint32_t at = first; at < end; at += lag)
        total += word_at(words, at);
    if (lag == 1) {
        uint32_t all = 0;
        before = scan(work, SUM, total, &all);
    } else {
        work.shared->of_threads[thread_number()] = total;
        group_barrier();
        for (uint32_t thread = column; thread < thread_number(); thread += lag)
            before += work.shared->of_threads[thread];
    }
    add_along(words, first, end, lag, before);
    group_barrier();
}

PORTABLE void decode_predicted(struct work work, struct reader *in, struct list words)
{
    uint32_t lag_count = (uint32_t)take(in, 1), reach = 0;
    in->damaged |= lag_count > MAX_LAGS;
    GLOBAL const uint8_t *lags = skip(in, lag_count * LAG_FIELD);
    unpack(work, in, true, words);
    for (uint32_t index = 0; index < lag_count && !in->damaged; index++) {
        uint32_t lag = (uint32_t)load_field(lags + index * LAG_FIELD, LAG_FIELD);
        reach += lag;
        in->damaged = lag == 0 || reach > MAX_TILE_LENGTH;
        if (!in->damaged)
            sum_at_lag(work, words, lag);
    }
}

#endif
