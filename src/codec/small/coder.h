/* The entropy coder's constants and state, as docs/format-small.md defines them. */
#ifndef HAUL_CODEC_SMALL_CODER_H
#define HAUL_CODEC_SMALL_CODER_H

#include <stdint.h>

enum {
    GROUP = 16,  /* values that are coded side by side, each in its own lane */
    STATES = 2,  /* of each lane: groups take turns, which hides their latency */
    TOKENS = 12, /* classes of a residual's magnitude */
    CONTEXTS = 16,
    TOKEN_SPAN = 16, /* a symbol is its context times this, plus its token */
    SYMBOLS = CONTEXTS * TOKEN_SPAN,
    PROBABILITY_BITS = 12,
    CERTAINTY = 1 << PROBABILITY_BITS,
    LOWEST_STATE = 1 << 16,
    HEAD_BITS = 22,    /* of the whole numbers that are predicted, which floats hold exactly */
    SYMBOL_SHIFT = 24, /* an entry is a symbol, above a 1 that marks the top of its raw bits */
};

/* Tokens share out the slots from the last to the first, and the first has at least one. For each
 * pair of tokens and each context, these are two shorts: 16 times the token's first slot, less the
 * token. */
struct thresholds {
    uint32_t of_pairs[TOKENS / 2][CONTEXTS];
};

/* Raw bits. Each lane takes a word from the one stream whenever it runs out. At rest, a lane's
 * spare bits have a 1 above them. Streams are written backwards, so that they read forwards. */
struct bit_stream {
    uint8_t *at, *end;
    uint32_t spare[GROUP];
};

/* Tokens, in range asymmetric numeral systems (rANS), and their raw bits. */
struct coder {
    _Alignas(64) struct thresholds thresholds; /* to decode */
    uint32_t states[STATES][GROUP];
    uint8_t *at, *end;
    struct bit_stream bits;
    uint16_t ends[SYMBOLS + 1]; /* to encode: of each symbol's slots, modulo CERTAINTY */
};

/* A spread is the likely magnitude of a residual, in this unit, and is never less than this. */
#define SPREAD_UNIT 2.75F
#define LEAST_SPREAD 0x1.8p-7F

#endif
