/* A tile is predicted as one flat list, with zeros before it, so that no loop knows of edges. */
#include "codec/stages/lorenzo.h"

#include "base/integers.h"

enum {
    LAG_FIELD = 2,
    PREDICTOR_SAMPLES = 12,
    COMPONENT_SAMPLES = 6,
    BLOCKS_PER_SAMPLE = 8, /* at least, so that a small tile spends little on choosing */
};

struct predictor haul_lorenzo_axes(const struct box *box)
{
    struct predictor axes = {0};
    if (box->columns > 1)
        axes.lags[axes.lag_count++] = 1;
    if (box->rows > 1)
        axes.lags[axes.lag_count++] = box->columns;
    if (box->planes > 1)
        axes.lags[axes.lag_count++] = box->columns * box->rows;
    return axes;
}

/* Spreads at most `wanted` blocks over the words from `first` to `end`, of which there are enough
 * for one. An odd stride keeps them out of step with rows. */
static struct sample spread_sample(size_t first, size_t end, size_t wanted)
{
    size_t blocks = (end - first) / BLOCK_LENGTH;
    size_t count = smaller(wanted, divide_up(blocks, BLOCKS_PER_SAMPLE));
    size_t stride = (blocks / count - 1) | 1;
    size_t margin = (blocks - 1 - stride * (count - 1)) / 2;
    return (struct sample){first + margin * BLOCK_LENGTH, stride * BLOCK_LENGTH, count};
}

size_t haul_lorenzo_components(const struct kernels *kernels, struct list words, size_t parts)
{
    if (words.count < MAX_COMPONENTS * parts + BLOCK_LENGTH)
        return 1;
    struct sample sample = spread_sample(MAX_COMPONENTS * parts, words.count, COMPONENT_SAMPLES);
    /* A longer period must save a bit a value, so that neither noise nor a multiple wins. */
    size_t margin = COST_UNIT * sample.count * BLOCK_LENGTH / parts;
    size_t best = 1;
    size_t best_cost = word_kernels(kernels, words.size)->word_cost(words.at, sample, parts);
    for (size_t period = 2; period <= MAX_COMPONENTS; period++) {
        size_t cost =
            word_kernels(kernels, words.size)->word_cost(words.at, sample, period * parts);
        if (cost + margin < best_cost) {
            best = period;
            best_cost = cost;
        }
    }
    return best;
}

static struct predictor subset(const struct predictor *axes, unsigned members)
{
    struct predictor chosen = {0};
    for (unsigned axis = 0; axis < axes->lag_count; axis++)
        if (members >> axis & 1)
            chosen.lags[chosen.lag_count++] = axes->lags[axis];
    return chosen;
}

static struct predictor choose(const struct kernels *kernels, struct list words,
                               const struct predictor *axes)
{
    if (words.count < BLOCK_LENGTH)
        return subset(axes, 1);
    struct sample sample = spread_sample(0, words.count, PREDICTOR_SAMPLES);
    /* The first axis alone is the safest guess, so it wins ties, as on a sample of constants. */
    unsigned best = 0;
    uint32_t best_cost = UINT32_MAX;
    for (unsigned members = 0; members < 1U << axes->lag_count; members++) {
        struct predictor candidate = subset(axes, members);
        uint32_t cost =
            word_kernels(kernels, words.size)->block_cost(words.at, sample, &candidate) +
            (members != 1);
        if (cost < best_cost) {
            best = members;
            best_cost = cost;
        }
    }
    return subset(axes, best);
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
