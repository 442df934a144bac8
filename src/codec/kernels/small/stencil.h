/* Foretells a row of a pass: each head, and how far off that is likely to be.
 *
 * Nothing depends on an earlier head of the same row, so a row is coded a group at a time. */
#ifndef HAUL_CODEC_KERNELS_SMALL_STENCIL_H
#define HAUL_CODEC_KERNELS_SMALL_STENCIL_H

#include "codec/kernels/small/lanes.h"

enum {
    TAPS = 6,    /* known heads along the axis */
    NEAREST = 2, /* the tap just before the head; the next is just after it */
};

struct stencil {
    const float *taps[TAPS];
    ptrdiff_t sideways;          /* from a tap to its neighbours across the axis, in its plane */
    const float *above, *behind; /* residuals */
};

/* The residuals of the last rows, in a ring that follows a row of zeros. */
struct history {
    float *zeros, *newest, *last;
    size_t width;
    bool deep;
};

INLINE struct history start_history(float *scratch, size_t planes, size_t rows, size_t width)
{
    float *last = scratch + (planes > 1 ? rows + 1 : smaller(rows, 3)) * width;
    memset(scratch, 0, width * sizeof *scratch);
    return (struct history){scratch, last, last, width, planes > 1};
}

INLINE float *later_row(const struct history *history, float *row)
{
    return (row == history->last ? history->zeros : row) + history->width;
}

/* Returns where this row's residuals go. In a pass of one plane, the row two up is behind it. */
INLINE float *recall(struct history *history, size_t plane, size_t row, struct stencil *stencil)
{
    stencil->above = row > 0 ? history->newest : history->zeros;
    history->newest = later_row(history, history->newest);
    bool has_behind = history->deep ? plane > 0 : row > 1;
    stencil->behind = has_behind ? later_row(history, history->newest) : stencil->above;
    return history->newest;
}

/* The row that lies `steps` beyond `edge`, on the straight line from `inner`. */
static void extrapolate(const float *edge, const float *inner, float steps, size_t width,
                        float *row)
{
    for (ptrdiff_t at = -LANES; at < (ptrdiff_t)width + LANES; at += LANES) {
        floats last = load_floats(edge + at);
        store(row + at, (words)(last + steps * (last - load_floats(inner + at))));
    }
}

/* Replaces the taps that lie outside the tile by rows that it makes in `spare`. */
static void tap_beyond(const float *taps[TAPS], ptrdiff_t index, ptrdiff_t length, size_t stride,
                       size_t width, float *spare)
{
    const float *first = taps[NEAREST] - index * stride, *last = first + (length - 1) * stride;
    size_t inwards = length > 1 ? stride : 0;
    for (ptrdiff_t tap = 0; tap < TAPS; tap++) {
        ptrdiff_t place = index + tap - NEAREST;
        float *row = spare + tap * (width + 2 * GROUP) + GROUP;
        if (place < 0)
            extrapolate(first, first + inwards, (float)-place, width, row);
        else if (place >= length)
            extrapolate(last, last - inwards, (float)(place - length + 1), width, row);
        taps[tap] = place < 0 || place >= length ? row : first + place * stride;
    }
}

INLINE void aim(struct stencil *stencil, const struct pass *pass, bool along_row,
                const size_t at[AXES], size_t width, float *spare)
{
    const struct view *known = &pass->known;
    const float *nearest = row_of(known, at[PLANES], at[ROWS]) + at[COLUMNS];
    size_t stride = along_row ? 1 : known->stride[pass->axis];
    size_t index = pass->axis == PLANES ? at[PLANES] : at[ROWS], length = known->length[pass->axis];
    bool inside = at[ROWS] > 0 && at[ROWS] + 1 < known->length[ROWS];
    stencil->sideways = !along_row ? 1 : inside ? (ptrdiff_t)known->stride[ROWS] : 0;
    if (along_row || (index >= NEAREST && index + TAPS - NEAREST <= length)) {
        UNROLLED (tap, TAPS)
            stencil->taps[tap] = nearest + ((ptrdiff_t)tap - NEAREST) * (ptrdiff_t)stride;
        return;
    }
    const float *taps[TAPS] = {[NEAREST] = nearest};
    tap_beyond(taps, (ptrdiff_t)index, (ptrdiff_t)length, stride, width, spare);
    UNROLLED (tap, TAPS)
        stencil->taps[tap] = taps[tap];
}

/* What lies around a head. Each pair is two heads, one on either side along the axis. */
struct surroundings {
    floats before, after;
    floats inner;          /* the sum of the nearest pair */
    floats cubic, quintic; /* what the next pairs add to that; zero for a line and for a cubic */
    floats beside;         /* the sum of the two nearest pairs across the axis */
    floats above, behind;
};

INLINE floats pair_at(const struct stencil *stencil, size_t distance, ptrdiff_t at)
{
    return load_floats(stencil->taps[NEAREST - distance] + at) +
           load_floats(stencil->taps[NEAREST + 1 + distance] + at);
}

INLINE struct surroundings surroundings_at(const struct stencil *stencil, ptrdiff_t at)
{
    floats inner = pair_at(stencil, 0, at), middle = pair_at(stencil, 1, at),
           cubic = inner - middle;
    return (struct surroundings){
        .before = load_floats(stencil->taps[NEAREST] + at),
        .after = load_floats(stencil->taps[NEAREST + 1] + at),
        .inner = inner,
        .cubic = cubic,
        .quintic = (pair_at(stencil, 2, at) - middle) + (cubic + cubic),
        .beside = pair_at(stencil, 0, at - stencil->sideways) +
                  pair_at(stencil, 0, at + stencil->sideways),
        .above = load_floats(stencil->above + at),
        .behind = load_floats(stencil->behind + at),
    };
}

/* A pass's terms are corrections to cubic interpolation, which is what a fit sees. */
INLINE floats cubic_interpolation(const struct surroundings *around)
{
    return around->inner / 2 + around->cubic / 16;
}

INLINE void list_terms(const struct surroundings *around, float centre, floats terms[FEATURES])
{
    terms[TERM_LEVEL] = around->inner / 2 - centre;
    terms[TERM_CUBIC] = around->cubic;
    terms[TERM_QUINTIC] = around->quintic;
    terms[TERM_BEND] = around->beside - 2 * around->inner;
    terms[TERM_ABOVE] = around->above;
}

/* The same sum multiplied out, which takes fewer operations. */
struct formula {
    float constant, inner, cubic, quintic, beside, above;
};

INLINE struct formula formula_of(const float weights[FEATURES], float centre)
{
    return (struct formula){-weights[TERM_LEVEL] * centre,
                            (1 + weights[TERM_LEVEL]) / 2 - 2 * weights[TERM_BEND],
                            1.0F / 16 + weights[TERM_CUBIC],
                            weights[TERM_QUINTIC],
                            weights[TERM_BEND],
                            weights[TERM_ABOVE]};
}

/* The format fixes the order of these sums. */
INLINE floats guess_from(const struct surroundings *around, const struct formula *formula)
{
    return ((around->inner * formula->inner + formula->constant) +
            around->beside * formula->beside) +
           ((around->cubic * formula->cubic + around->above * formula->above) +
            around->quintic * formula->quintic);
}

INLINE void list_clues(const struct surroundings *around, floats clues[FEATURES])
{
    clues[CLUE_ONE] = splat_float(1);
    clues[CLUE_SLOPE] = absolute(around->before - around->after);
    clues[CLUE_QUINTIC] = absolute(around->quintic);
    clues[CLUE_ABOVE] = absolute(around->above);
    clues[CLUE_BEHIND] = absolute(around->behind);
}

INLINE floats spread_from(const struct surroundings *around, const float weights[FEATURES])
{
    floats parts[FEATURES];
    list_clues(around, parts);
    UNROLLED (clue, FEATURES)
        parts[clue] *= weights[clue];
    return ((parts[CLUE_ONE] + parts[CLUE_SLOPE]) + (parts[CLUE_ABOVE] + parts[CLUE_BEHIND])) +
           parts[CLUE_QUINTIC];
}

#endif
