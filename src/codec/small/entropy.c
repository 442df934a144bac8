#include "codec/small/entropy.h"

#include "codec/small/sampling.h"

#include <math.h>

enum {
    SAMPLED_GROUPS = 1024,
    MAX_STRIDE = 16,
    TALLIES = 4, /* a run of one symbol would wait on a single counter */
};

struct bit_stream haul_bits_start(uint8_t *end)
{
    struct bit_stream bits = {.at = end, .end = end};
    for (size_t lane = 0; lane < GROUP; lane++)
        bits.spare[lane] = 1;
    return bits;
}

static uint8_t *put_stream(uint8_t *out, const uint8_t *start, const uint8_t *end)
{
    size_t size = (size_t)(end - start);
    return put_bytes(put_varint(out, size), start, size);
}

/* The lanes' first values follow their stream, so that a vector can be read anywhere in it. */
static bool take_stream(struct reader *in, uint8_t **start, uint8_t **end, void *lanes,
                        size_t lanes_size)
{
    size_t size = take_varint(in);
    *start = (uint8_t *)take_bytes(in, size);
    *end = (uint8_t *)take_bytes(in, lanes_size);
    if (in->overrun)
        return false;
    memcpy(lanes, *end, lanes_size);
    return true;
}

uint8_t *haul_bits_put(const struct bit_stream *bits, uint8_t *out)
{
    return put_bytes(put_stream(out, bits->at, bits->end), bits->spare, sizeof bits->spare);
}

bool haul_bits_open(struct reader *in, struct bit_stream *bits)
{
    return take_stream(in, &bits->at, &bits->end, bits->spare, sizeof bits->spare);
}

bool haul_bits_are_spent(const struct bit_stream *bits)
{
    struct bit_stream empty = haul_bits_start(bits->end);
    return bits->at == bits->end && memcmp(bits->spare, empty.spare, sizeof empty.spare) == 0;
}

/* Counts one group in every few, and then every symbol that is too rare for that to have met. */
static void count_symbols(const struct kernels *kernels, const uint32_t *entries, size_t groups,
                          uint32_t counts[SYMBOLS])
{
    uint32_t tallies[TALLIES][SYMBOLS] = {{0}}, first_unmet[CONTEXTS];
    uint32_t stride = (uint32_t)smaller(groups / SAMPLED_GROUPS + 1, MAX_STRIDE);
    for (size_t number = 0; number < groups / stride; number++) {
        size_t group = number * stride + sample_along(number, 0, stride);
#pragma GCC unroll 16
        for (size_t lane = 0; lane < GROUP; lane++)
            tallies[lane % TALLIES][entries[group * GROUP + lane] >> SYMBOL_SHIFT] += stride;
    }
    memset(counts, 0, SYMBOLS * sizeof *counts);
    for (size_t context = 0; context < CONTEXTS; context++) {
        uint32_t symbol = (uint32_t)context * TOKEN_SPAN;
        for (; symbol % TOKEN_SPAN < TOKENS; symbol++) {
            for (size_t tally = 0; tally < TALLIES; tally++)
                counts[symbol] += tallies[tally][symbol];
            if (counts[symbol] == 0 && stride > 1)
                break;
        }
        first_unmet[context] = symbol;
    }
    if (stride > 1)
        kernels->small.count_from(entries, groups, first_unmet, counts);
}

/* A count is stored as its square root, which makes all roundings cost about the same. */
static uint8_t *put_roots(const uint32_t counts[TOKENS], uint8_t *out)
{
    size_t used = 0, most = 0;
    for (size_t token = 0; token < TOKENS; token++) {
        used = counts[token] ? token + 1 : used;
        most = larger(most, counts[token]);
    }
    *out++ = (uint8_t)used;
    for (size_t token = 0; token < used; token++) {
        double root = UINT8_MAX * sqrt((double)counts[token] / (double)most);
        *out++ = (uint8_t)larger((size_t)(root + 0.5), counts[token] > 0);
    }
    return out;
}

/* The commonest token takes what rounding leaves. */
static void share_out(const uint8_t roots[TOKENS], uint32_t frequencies[TOKENS])
{
    uint32_t total = 0, left = CERTAINTY;
    size_t commonest = 0;
    for (size_t token = 0; token < TOKENS; token++) {
        total += (uint32_t)roots[token] * roots[token];
        commonest = roots[token] > roots[commonest] ? token : commonest;
    }
    for (size_t token = 0; token < TOKENS; token++) {
        uint32_t square = (uint32_t)roots[token] * roots[token];
        uint32_t share = square ? (square * CERTAINTY + total / 2) / total : 0;
        frequencies[token] = larger(share, square > 0 || token == 0);
        left -= frequencies[token];
    }
    frequencies[commonest] += left;
}

static void adopt(struct coder *coder, size_t context, const uint32_t frequencies[TOKENS])
{
    uint16_t *ends = coder->ends + context * TOKEN_SPAN, thresholds[TOKENS];
    memset(ends, 0, (TOKEN_SPAN + 1) * sizeof *ends);
    for (size_t token = 0, start = CERTAINTY; token < TOKENS; token++) {
        start -= frequencies[token];
        ends[token + 1] = (uint16_t)start;
        thresholds[token] = (uint16_t)(start * TOKEN_SPAN - token);
    }
    for (size_t pair = 0; pair < TOKENS / 2; pair++)
        memcpy(&coder->thresholds.of_pairs[pair][context], thresholds + 2 * pair, sizeof(uint32_t));
}

static bool take_frequencies(struct reader *in, struct coder *coder)
{
    for (size_t context = 0; context < CONTEXTS; context++) {
        size_t used = context > 0 ? take_integer(in, 1) : 0;
        uint8_t roots[TOKENS] = {0};
        uint32_t frequencies[TOKENS];
        if (used > TOKENS)
            return false;
        for (size_t token = 0; token < used; token++)
            roots[token] = (uint8_t)take_integer(in, 1);
        share_out(roots, frequencies);
        adopt(coder, context, frequencies);
    }
    return true;
}

uint8_t *haul_entropy_encode(const struct workspace *work, const uint32_t *entries, size_t groups,
                             uint8_t *out)
{
    struct coder coder = {.at = work->small.tokens_end,
                          .end = work->small.tokens_end,
                          .bits = haul_bits_start(work->small.bits_end)};
    uint32_t counts[SYMBOLS];
    const uint8_t *table = out;
    count_symbols(work->kernels, entries, groups, counts);
    for (size_t context = 1; context < CONTEXTS; context++)
        out = put_roots(counts + context * TOKEN_SPAN, out);
    take_frequencies(&(struct reader){table, (size_t)(out - table), false}, &coder);
    for (size_t lane = 0; lane < STATES * GROUP; lane++)
        coder.states[lane / GROUP][lane % GROUP] = LOWEST_STATE;
    work->kernels->small.write_entries(entries, groups, &coder);
    out = put_bytes(put_stream(out, coder.at, coder.end), coder.states, sizeof coder.states);
    return haul_bits_put(&coder.bits, out);
}

bool haul_entropy_open(struct reader *in, struct coder *coder)
{
    return take_frequencies(in, coder) &&
           take_stream(in, &coder->at, &coder->end, coder->states, sizeof coder->states) &&
           haul_bits_open(in, &coder->bits);
}

bool haul_entropy_is_spent(const struct coder *coder)
{
    bool spent = coder->at == coder->end && haul_bits_are_spent(&coder->bits);
    for (size_t lane = 0; lane < STATES * GROUP; lane++)
        spent &= coder->states[lane / GROUP][lane % GROUP] == LOWEST_STATE;
    return spent;
}
