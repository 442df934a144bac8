/* Codes a residual as a token for the class of its magnitude, then raw bits for the rest. */
#ifndef HAUL_CODEC_KERNELS_SMALL_TOKENS_H
#define HAUL_CODEC_KERNELS_SMALL_TOKENS_H

#include "codec/kernels/small/bits.h"

/* Context 0 has only the token 0, so a lane that has no residual takes it and costs nothing.
 * Large residuals share the last contexts, with their low `shift` bits left out of the token. */
struct context {
    words number, shift;
};

enum {
    /* A float's top bits count half octaves. The first context starts at a spread of 1/32. */
    FIRST_HALF_OCTAVE = 2 * (127 - 5),
    MAX_SHIFT = 20,
};

INLINE struct context context_of(floats spread, lane_set live)
{
    const uint32_t unshifted = CONTEXTS - 3;
    words rank = max_words((words)spread >> 22, splat(FIRST_HALF_OCTAVE)) - FIRST_HALF_OCTAVE;
    rank = min_words(rank, splat(unshifted + 2 * MAX_SHIFT));
    words excess = (max_words(rank, splat(unshifted)) - unshifted) & ~1U;
    return (struct context){keep(live, rank + 1 - excess), excess >> 1};
}

/* Token 0 is a zero. Of other magnitudes, less one and shifted, each token takes those from here
 * on, with this many raw bits: the sign, and then the place among them. The last takes any. */
static const uint32_t token_starts[TOKEN_SPAN] = {0, 0, 1, 2, 3, 5, 7, 11, 15, 31, 63, 0};
static const uint32_t token_bits[TOKEN_SPAN] = {0, 1, 1, 1, 2, 2, 3, 3, 5, 6, 9, HEAD_BITS + 1};
/* The token of each half octave of that number plus one, as far as the last token's. */
static const uint32_t token_of_rank[TOKEN_SPAN] = {1, 1, 2, 3, 4,  5,  6,  7,
                                                   8, 8, 9, 9, 10, 10, 10, 10};

INLINE words raw_width(words token, words shift)
{
    words width = min_words(look_up_16(token_bits, token) + shift, splat(HEAD_BITS + 1));
    return keep(lanes_below(splat(0), token), width);
}

/* `residual` is a whole number. */
INLINE words entry_of(floats residual, struct context context)
{
    words magnitude = to_words(absolute(residual));
    lane_set nonzero = lanes_below(splat(0), magnitude);
    words scaled = ((magnitude - 1) >> context.shift) + 1;
    words half_octave = ((words)to_floats(scaled) >> 22) - 2 * 127;
    words token = keep(nonzero, pick(lanes_below(half_octave, splat(TOKEN_SPAN)),
                                     look_up_16(token_of_rank, half_octave), splat(TOKENS - 1)));
    words place = magnitude - 1 - (look_up_16(token_starts, token) << context.shift);
    words raw = keep(nonzero, place << 1 | (words)residual >> 31);
    return (context.number * TOKEN_SPAN | token) << SYMBOL_SHIFT |
           splat(1) << raw_width(token, context.shift) | raw;
}

/* A coder, in registers. */
struct coder_lanes {
    uint8_t *at, *end;
    words states[STATES][PARTS];
    struct bit_lanes bits;
};

INLINE struct coder_lanes open_coder(const struct coder *coder)
{
    struct coder_lanes lanes = {
        .at = coder->at, .end = coder->end, .bits = open_bits(&coder->bits)};
    UNROLLED (index, STATES * PARTS)
        lanes.states[index / PARTS][index % PARTS] =
            load(coder->states[index / PARTS] + index % PARTS * LANES);
    return lanes;
}

INLINE void close_coder(const struct coder_lanes *lanes, struct coder *coder)
{
    coder->at = lanes->at;
    UNROLLED (index, STATES * PARTS)
        store(coder->states[index / PARTS] + index % PARTS * LANES,
              lanes->states[index / PARTS][index % PARTS]);
    close_bits(&lanes->bits, &coder->bits);
}

INLINE void put_token(struct coder_lanes *lanes, size_t part, const uint16_t *ends, words symbol)
{
    words pair = look_up_pair(ends, symbol), start = pair >> 16;
    words most = (pair - start - 1) % CERTAINTY, frequency = most + 1;
    words state = lanes->states[1][part];
    lane_set full = lanes_below(most, state >> (32 - PROBABILITY_BITS));
    lanes->at = put_before(lanes->at, full, state, sizeof(uint16_t));
    state = pick(full, state >> 16, state);
    /* A reciprocal that is a little low gives the quotient, or one less. */
    floats reciprocal = (1 - 0x1p-22F) / to_floats(frequency);
    words quotient = to_words(__builtin_convertvector(state, floats) * reciprocal);
    words rest = state - quotient * frequency;
    words next = quotient * CERTAINTY + start + rest;
    lanes->states[1][part] = lanes->states[0][part];
    lanes->states[0][part] = pick(lanes_below(most, rest), next + (CERTAINTY - frequency), next);
}

static void write_entries(const uint32_t *entries, size_t groups, struct coder *coder)
{
    struct coder_lanes lanes = open_coder(coder);
    for (size_t group = groups; group-- > 0;) {
        EACH_PART(step)
        {
            size_t part = PARTS - 1 - step;
            words entry = load(entries + group * GROUP + part * LANES);
            words width = top_bit(low_bits(entry, splat(SYMBOL_SHIFT)));
            put_bits(&lanes.bits, part, low_bits(entry, width), width);
            put_token(&lanes, part, coder->ends, entry >> SYMBOL_SHIFT);
        }
    }
    close_coder(&lanes, coder);
}

/* Compares the slot with the start of every token, two in each lane. A distance back to a start
 * wraps if it is negative. So the least is from the start of the slot's own token, which shows in
 * its low bits, and the greatest is from that token's end. Returns the least. */
INLINE words take_token(struct coder_lanes *lanes, size_t part, const struct thresholds *table,
                        words context)
{
    words state = lanes->states[0][part], slot = state << (32 - PROBABILITY_BITS);
    shorts least[2], greatest[2];
    UNROLLED (pair, TOKENS / 2) {
        shorts distances =
            (shorts)(slot | slot >> 16) - (shorts)look_up_16(table->of_pairs[pair], context);
        least[pair % 2] = pair < 2 ? distances : min_shorts(least[pair % 2], distances);
        greatest[pair % 2] = pair < 2 ? distances : max_shorts(greatest[pair % 2], distances);
    }
    shorts lows = min_shorts(least[0], least[1]), highs = max_shorts(greatest[0], greatest[1]);
    words found = (words)min_shorts(lows, (shorts)((words)lows >> 16)), place = found / TOKEN_SPAN;
    words from_end =
        (words)max_shorts(highs, (shorts)((words)highs << 16)) >> (32 - PROBABILITY_BITS);
    state = (place + CERTAINTY - from_end) * (state / CERTAINTY) + place;
    lane_set low = lanes_below(state, splat(LOWEST_STATE));
    words refill = expand(low, load_widened((const int16_t *)lanes->at) & 0xffff);
    lanes->at = advance_within(lanes->at, count_lanes(low) * sizeof(uint16_t), lanes->end);
    lanes->states[0][part] = lanes->states[1][part];
    lanes->states[1][part] = pick(low, state << 16, state) | refill;
    return found % TOKEN_SPAN;
}

INLINE floats take_residual(struct coder_lanes *lanes, size_t part, words token, words shift)
{
    words raw = take_bits(&lanes->bits, part, raw_width(token, shift));
    words least = (look_up_16(token_starts, token) << shift) + min_words(token, splat(1));
    return (floats)((words)to_floats(least + (raw >> 1)) | raw << 31);
}

/* The numbers 0, 1, 2, 3, ... are coded as the residuals 0, -1, 1, -2, ... of context 1. */
static void encode_numbers(uint32_t *numbers, size_t groups)
{
    for (size_t at = 0; at < groups * GROUP; at += LANES) {
        words number = load(numbers + at);
        floats residual = to_floats(number >> 1 ^ -(number & 1));
        store(numbers + at, entry_of(residual, (struct context){splat(1), splat(0)}));
    }
}

static void decode_numbers(struct coder *coder, uint32_t *numbers, size_t groups)
{
    struct coder_lanes lanes = open_coder(coder);
    for (size_t group = 0; group < groups; group++) {
        EACH_PART(part)
        {
            words token = take_token(&lanes, part, &coder->thresholds, splat(1));
            words residual = to_words(take_residual(&lanes, part, token, splat(0)));
            store(numbers + group * GROUP + part * LANES, residual << 1 ^ sign_mask(residual));
        }
    }
    close_coder(&lanes, coder);
}

#endif
