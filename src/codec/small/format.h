/* The constants of docs/format-small.md, and the shapes in which the kernels take their work. */
#ifndef HAUL_CODEC_SMALL_FORMAT_H
#define HAUL_CODEC_SMALL_FORMAT_H

#include "codec/rules/grid.h"

#include <stddef.h>
#include <string.h>

/* ---- The entropy coder ---- */

enum {
    GROUP = 16,  /* values that are coded side by side, each in its own lane */
    STATES = 2,  /* groups take turns with these, so that one's latency hides the other's */
    TOKENS = 12, /* classes of a residual's magnitude */
    CONTEXTS = 16,
    TOKEN_SPAN = 16,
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

/* ---- Interpolation ---- */

enum term {
    TERM_LEVEL,
    TERM_CUBIC,
    TERM_QUINTIC,
    TERM_BEND,
    TERM_ABOVE,
    FEATURES,
};

/* What foretells the size of a residual. There are as many as terms, so one fit serves both. */
enum clue {
    CLUE_ONE,
    CLUE_SLOPE,
    CLUE_QUINTIC,
    CLUE_ABOVE,
    CLUE_BEHIND,
};

/* Heads, in units of the quantiser's step. In the encoder, an exception's is NaN until its pass. */
struct view {
    float *origin;
    size_t length[AXES], stride[AXES];
    uint16_t *mask; /* a bit for each exception; every row starts a new element */
    size_t mask_stride[AXES];
};

/* Rows are aligned, and have a group's room between them for their margins. */
static inline size_t row_pitch(size_t columns)
{
    return (divide_up(columns, GROUP) + 1) * GROUP;
}

static inline float *row_of(const struct view *view, size_t plane, size_t row)
{
    return view->origin + plane * view->stride[PLANES] + row * view->stride[ROWS];
}

static inline uint16_t *mask_of(const struct view *view, size_t plane, size_t row)
{
    return view->mask + plane * view->mask_stride[PLANES] + row * view->mask_stride[ROWS];
}

/* Continues a row in a straight line, as far as any stencil reaches. */
static inline void extend_row(float *row, size_t length)
{
    typedef float four __attribute__((vector_size(4 * sizeof(float))));
    size_t step = length > 1;
    float first = row[0], last = row[length - 1];
    four before = first + (first - row[step]) * (four){4, 3, 2, 1};
    four after = last + (last - row[length - 1 - step]) * (four){1, 2, 3, 4};
    memcpy(row - 4, &before, sizeof before);
    memcpy(row + length, &after, sizeof after);
}

/* What all heads of a tile have in common. */
struct scale {
    uint32_t top, centre;  /* the largest head, and a typical one */
    unsigned quantum_bits; /* residuals are multiples of 2 to this power */
    bool has_exceptions;
};

/* Fills in the odd positions of `whole` along `axis`, from the even ones, which are `known`. */
struct pass {
    unsigned axis;
    struct view whole, known;
    size_t shape[AXES]; /* of the odd positions */
    struct scale scale;
    float terms[FEATURES], clues[FEATURES]; /* their weights */
    bool is_needed;                         /* by a finer pass */
    float *scratch;
};

/* A part of a pass, one group wide, that is coded only to see what happens. */
struct probe {
    size_t first[AXES], planes, rows;
    bool for_clues; /* rather than terms */
};

/* The features of a group of values and, last, what they should predict. */
struct observations {
    float values[FEATURES + 1][GROUP];
};

/* ---- Between values and heads ---- */

/* The values that become heads, rather than exceptions. */
struct window {
    double lowest, highest;
    struct validity validity;
    bool holds_all; /* of a tile's values, once it has been measured */
};

/* A value is a head and a tail. Heads are predicted, and tails are stored as they are. */
struct mapping {
    bool floating;
    /* On a lattice, a value is (base + head 2^tail_bits + tail) step + offset. */
    double step, offset;
    int64_t base;
    unsigned tail_bits;
    /* Otherwise, base + head counts the steps of 2^exponent (biased as in the type) in it, and the
     * tail has its other bits but for the lowest `zero_bits`. */
    unsigned exponent, zero_bits;
    /* Only for the encoder: */
    struct window window;
    double bound; /* a value that its point of the lattice misses by more is an exception */
};

/* The parts into which a tile's values are taken apart. */
struct parts {
    struct view heads;
    struct scale scale;
    struct bit_stream tails;
    uint32_t *low_words; /* of floating f64 values */
    uint8_t *exceptions; /* their values; the encoder gives the end, and gets the start */
};

static inline bool has_tails(const struct mapping *mapping)
{
    return mapping->floating || mapping->tail_bits > 0;
}

#endif
