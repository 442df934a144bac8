/* A pass of interpolation, as the kernels take it. Heads are the whole numbers that it predicts. */
#ifndef HAUL_CODEC_SMALL_PASS_H
#define HAUL_CODEC_SMALL_PASS_H

#include "codec/rules/format.h"
#include "codec/small/coder.h"

#include <string.h>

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

#endif
