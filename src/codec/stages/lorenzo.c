/* A tile is predicted as one flat list, with zeros before it, so that no loop knows of edges. */
#include "codec/stages/lorenzo.h"

#include "base/integers.h"

size_t haul_lorenzo_components(const struct kernels *kernels, struct list words, size_t parts)
{
    struct sample sample = spread_sample(MAX_COMPONENTS * parts, words.count, COMPONENT_SAMPLES);
    uint32_t costs[MAX_COMPONENTS];
    for (size_t period = 1; period <= MAX_COMPONENTS; period++)
        costs[period - 1] =
            word_kernels(kernels, words.size)->word_cost(words.at, &sample, period * parts);
    return choose_components(costs, sample, parts);
}

static struct predictor choose(const struct kernels *kernels, struct list words,
                               const struct predictor *axes)
{
    struct sample sample = spread_sample(0, words.count, PREDICTOR_SAMPLES);
    uint64_t best = UINT64_MAX;
    for (unsigned members = 0; members < 1U << axes->lag_count; members++) {
        struct predictor candidate = subset_of(axes, members);
        uint32_t cost =
            word_kernels(kernels, words.size)->block_cost(words.at, &sample, &candidate);
        best = smaller(best, rank_of_subset(members, cost));
    }
    return subset_of_rank(axes, best);
}

uint8_t *haul_lorenzo_encode(struct workspace *work, struct list words,
                             const struct predictor *axes, uint8_t *out)
{
    struct predictor predictor = choose(work->kernels, words, axes);
    out = put_integer(out, predictor.lag_count, 1);
    for (unsigned index = 0; index < predictor.lag_count; index++)
        out = put_integer(out, predictor.lags[index], LAG_FIELD);
    return haul_pack_encode(work, words, &predictor, out);
}

bool haul_lorenzo_decode(struct workspace *work, struct reader *in, struct list words)
{
    struct predictor predictor = {.lag_count = (unsigned)take_integer(in, 1)};
    if (predictor.lag_count > MAX_LAGS)
        return false;
    size_t reach = 0;
    for (unsigned index = 0; index < predictor.lag_count; index++) {
        predictor.lags[index] = take_integer(in, LAG_FIELD);
        reach += predictor.lags[index];
        if (predictor.lags[index] == 0 || reach > MAX_TILE_LENGTH)
            return false;
    }
    return haul_pack_decode(work, in, &predictor, words);
}
