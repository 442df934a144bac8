/* Codes a residual as a token for the class of its magnitude, then raw bits for the rest. */
#ifndef HAUL_CODEC_KERNELS_SMALL_TOKENS_H
#define HAUL_CODEC_KERNELS_SMALL_TOKENS_H

#include "codec/kernels/small/bits.h"

/* Context 0 has only the token 0, so a lane that has no residual takes it and costs nothing.
 * Large residuals share the last two contexts, and their tokens omit the low `shift` bits. */
struct context {
    words number; /* modulo CONTEXTS, and 0 only for context 0 */
    words shift;
};

/* A float's top bits count half octaves, and those of LEAST_SPREAD are 1 modulo CONTEXTS. */
INLINE struct context context_of(floats spread, lane_set live)
{
    const uint32_t last_but_one = ((words)splat_float(LEAST_SPREAD) >> 22)[0] + CONTEXTS - 3;
    words rank = (words)spread >> 22;
    words excess = max_words(rank & ~1U, splat(last_but_one)) - last_but_one;
    return (struct context){keep(live, rank - excess), excess / 2};
}

/* Token 0 is a zero. Of other magnitudes, less one and shifted, each token takes those from here
 * on, with this many raw bits: the sign, and then the place among them. The last takes any. */
static const uint32_t token_starts[TOKEN_SPAN] = {0, 0, 1, 2, 3, 5, 7, 11, 15, 31, 63, 0};
static const uint32_t token_bits[TOKEN_SPAN] = {0, 1, 1, 1, 2, 2, 3, 3, 5, 6, 9, HEAD_BITS + 1};
/* The token of each half octave of that number plus one, as far as the last token's. */
static const uint32_t token_of_rank[TOKEN_SPAN] = {1, 1, 2, 3, 4,  5,  6,  7,
                                                   8, 8, 9, 9, 10, 10, 10, 10};

INLINE words raw_width(words token, lane_set nonzero, words shift)
{
    return keep(nonzero, min_words(look_up_16(token_bits, token) + shift, splat(HEAD_BITS + 1)));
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
           splat(1) << raw_width(token, nonzero, context.shift) | raw;
}

static void count_from(const uint32_t *entries, size_t groups, const uint32_t first[CONTEXTS],
                       uint32_t counts[SYMBOLS])
{
    for (size_t at = 0; at < groups * GROUP; at += LANES) {
        words symbol = load(entries + at) >> SYMBOL_SHIFT;
        if (count_lanes(lanes_below(symbol, look_up_16(first, symbol / TOKEN_SPAN))) == LANES)
            continue;
        for (size_t lane = 0; lane < LANES; lane++) {
            uint32_t one = entries[at + lane] >> SYMBOL_SHIFT;
            counts[one] += one >= first[one / TOKEN_SPAN];
        }
    }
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

/* What the state needs to know of a symbol. */
struct share {
    words start, most; /* its first slot, and its frequency less one */
    floats reciprocal; /* of its frequency; a little low, so a quotient is right or one short */
};

INLINE struct share share_of(const uint16_t ends[SYMBOLS + 1], words entry)
{
    words pair = look_up_pair(ends, entry >> SYMBOL_SHIFT), start = pair >> 16;
    words most = (pair - start - 1) % CERTAINTY;
    return (struct share){start, most, (1 - 0x1p-22F) / to_floats(most + 1)};
}

INLINE void put_token(struct coder_lanes *lanes, size_t part, struct share share)
{
    words state = lanes->states[1][part], frequency = share.most + 1;
    lane_set full = lanes_below(share.most, state >> (32 - PROBABILITY_BITS));
    lanes->at = put_before(lanes->at, full, state, sizeof(uint16_t));
    state = pick(full, state >> 16, state);
    words quotient = to_words(__builtin_convertvector(state, floats) * share.reciprocal);
    words others = CERTAINTY - frequency, next = state + share.start + quotient * others;
    lanes->states[1][part] = lanes->states[0][part];
    lanes->states[0][part] =
        pick(lanes_below(share.most, state - quotient * frequency), next + others, next);
}

/* Each group's shares are looked up during the one before, off the chain from state to state. */
static void write_entries(const uint32_t *entries, size_t groups, struct coder *coder)
{
    struct coder_lanes lanes = open_coder(coder);
    struct share shares[PARTS];
    EACH_PART (part)
        shares[part] = share_of(coder->ends, load(entries + (groups - 1) * GROUP + part * LANES));
    for (size_t group = groups; group-- > 0;) {
        EACH_PART (step) {
            size_t part = PARTS - 1 - step;
            const uint32_t *at = entries + group * GROUP + part * LANES;
            put_token(&lanes, part, shares[part]);
            shares[part] = share_of(coder->ends, load(at - GROUP));
            words width = top_bit(low_bits(load(at), splat(SYMBOL_SHIFT)));
            put_bits(&lanes.bits, part, low_bits(load(at), width), width);
        }
    }
    close_coder(&lanes, coder);
}

/* Compares the slot with the start of every token, two in each lane. A distance back to a start
 * wraps if it is negative. So the least is from the start of the slot's own token, which shows in
 * its low bits, and the greatest is from that token's end. Returns the least, which
 * is the token modulo TOKEN_SPAN. */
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
    words refill = expand(low, load_shorts(lanes->at));
    lanes->at = advance_within(lanes->at, count_lanes(low) * sizeof(uint16_t), lanes->end);
    lanes->states[0][part] = lanes->states[1][part];
    lanes->states[1][part] = pick(low, state << 16, state) | refill;
    return found;
}

INLINE floats take_residual(struct coder_lanes *lanes, size_t part, words token, words shift)
{
    lane_set nonzero = lanes_sharing_bits(token, splat(TOKEN_SPAN - 1));
    words raw = take_bits(&lanes->bits, part, raw_width(token, nonzero, shift));
    words magnitude = keep(nonzero, (look_up_16(token_starts, token) << shift) + 1) + (raw >> 1);
    return (floats)((words)to_floats(magnitude) | raw << 31);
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
        EACH_PART (part) {
            words token = take_token(&lanes, part, &coder->thresholds, splat(1));
            words residual = to_words(take_residual(&lanes, part, token, splat(0)));
            store(numbers + group * GROUP + part * LANES, residual << 1 ^ sign_mask(residual));
        }
    }
    close_coder(&lanes, coder);
}

#endif
