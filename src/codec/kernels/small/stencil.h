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

/* What coding a row leaves for later ones: each head less its cubic interpolation, and the
 * magnitude of each residual. */
struct trace {
    float *details, *magnitudes;
};

struct stencil {
    const float *taps[TAPS];
    ptrdiff_t sideways[2][2]; /* from a tap to its neighbours along each other axis */
    const float *details[3];  /* above, behind, and both */
    const float *magnitudes[2];
};

/* The traces of the last rows, in a ring that follows a trace of zeros. */
struct history {
    float *zeros, *newest, *last;
    size_t width, pitch, span; /* in floats: of a row, a trace and the ring */
    size_t rows;
    bool deep;
};

INLINE struct history start_history(float *scratch, size_t planes, size_t rows, size_t groups)
{
    size_t width = groups * GROUP, pitch = 2 * width + 2 * GROUP;
    size_t span = (planes > 1 ? rows + 2 : smaller(rows, 2)) * pitch;
    memset(scratch, 0, pitch * sizeof *scratch);
    return (struct history){scratch, scratch + span, scratch + span, width,
                            pitch,   span,           rows,           planes > 1};
}

INLINE float *later_trace(const struct history *history, float *trace)
{
    return (trace == history->last ? history->zeros : trace) + history->pitch;
}

/* Where one of the two earlier magnitudes is missing, the other stands in for it. */
INLINE struct trace recall(struct history *history, size_t plane, size_t row,
                           struct stencil *stencil)
{
    float *above = row > 0 ? history->newest : history->zeros;
    float *now = history->newest = later_trace(history, history->newest);
    float *oldest = later_trace(history, now);
    float *behind = plane > 0 ? later_trace(history, oldest) : history->zeros;
    size_t offset = history->width + GROUP;
    stencil->details[0] = above;
    stencil->details[1] = behind;
    stencil->details[2] = plane > 0 && row > 0 ? oldest : history->zeros;
    stencil->magnitudes[0] = (row > 0 ? above : behind) + offset;
    stencil->magnitudes[1] = (plane > 0 || !history->deep ? behind : above) + offset;
    now[offset - 1] = now[offset + history->width] = 0;
    return (struct trace){now, now + offset};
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

INLINE void aim_sideways(ptrdiff_t sideways[2], const struct view *known, unsigned axis, size_t at)
{
    bool inside = axis == COLUMNS || (at > 0 && at + 1 < known->length[axis]);
    sideways[1] = inside ? (ptrdiff_t)known->stride[axis] : 0;
    sideways[0] = -sideways[1];
}

INLINE void aim(struct stencil *stencil, const struct pass *pass, bool along_row,
                const size_t at[AXES], size_t width, float *spare)
{
    const struct view *known = &pass->known;
    unsigned axis = along_row ? COLUMNS : pass->axis;
    unsigned first = along_row ? ROWS : COLUMNS, second = axis == PLANES ? ROWS : PLANES;
    const float *nearest = row_of(known, at[PLANES], at[ROWS]) + at[COLUMNS];
    size_t stride = along_row ? 1 : known->stride[axis];
    size_t index = axis == PLANES ? at[PLANES] : at[ROWS], length = known->length[axis];
    aim_sideways(stencil->sideways[0], known, first, at[ROWS]);
    aim_sideways(stencil->sideways[1], known, second, axis == PLANES ? at[ROWS] : at[PLANES]);
    if (along_row || (index >= NEAREST && index + TAPS - NEAREST <= length)) {
        UNROLLED (tap, TAPS)
            stencil->taps[tap] = nearest + ((ptrdiff_t)tap - NEAREST) * (ptrdiff_t)stride;
        return;
    }
    const float *taps[TAPS] = {[NEAREST] = nearest};
    tap_beyond(taps, (ptrdiff_t)index, (ptrdiff_t)length, stride, width, spare);
    UNROLLED (tap, TAPS)
        stencil->taps[tap] = taps[tap];
    if (index + 1 == length)
        stencil->sideways[1][0] = stencil->sideways[1][1] = 0;
}

struct forecast {
    floats before, linear, cubic;
    floats terms[FEATURES], clues[FEATURES];
};

INLINE floats sum_at(const float *a, const float *b, ptrdiff_t at)
{
    return load_floats(a + at) + load_floats(b + at);
}

/* In a tile that is `flat`, the features that need another plane are zero. */
INLINE struct forecast forecast_at(const struct stencil *stencil, ptrdiff_t at, floats centre,
                                   bool flat)
{
    const float *const *taps = stencil->taps;
    struct forecast seen = {.before = load_floats(taps[NEAREST] + at)};
    floats after = load_floats(taps[NEAREST + 1] + at), inner = seen.before + after;
    floats middle = sum_at(taps[1], taps[4], at), cubic = inner - middle;
    seen.linear = inner * 0.5F;
    seen.cubic = seen.linear + cubic * 0.0625F;
    seen.terms[TERM_LEVEL] = seen.linear - centre;
    seen.terms[TERM_CUBIC] = cubic;
    seen.terms[TERM_QUINTIC] = (sum_at(taps[0], taps[5], at) - middle) + (cubic + cubic);
    const size_t others = flat ? 1 : 2;
    UNROLLED (other, others) {
        const ptrdiff_t *sideways = stencil->sideways[other];
        seen.terms[TERM_BEND + other] = sum_at(taps[NEAREST], taps[NEAREST + 1], at + sideways[0]) +
                                        sum_at(taps[NEAREST], taps[NEAREST + 1], at + sideways[1]) -
                                        (inner + inner);
        const float *magnitudes = stencil->magnitudes[other];
        seen.clues[CLUE_ABOVE + 2 * other] = load_floats(magnitudes + at);
        seen.clues[CLUE_ABOVE_SIDES + 2 * other] = sum_at(magnitudes - 1, magnitudes + 1, at);
    }
    UNROLLED (index, 2 * others - 1)
        seen.terms[TERM_ABOVE + index] = load_floats(stencil->details[index] + at);
    seen.clues[CLUE_ONE] = splat_float(1);
    seen.clues[CLUE_SLOPE] = absolute(seen.before - after);
    seen.clues[CLUE_CUBIC] = absolute(cubic);
    seen.clues[CLUE_QUINTIC] = absolute(seen.terms[TERM_QUINTIC]);
    return seen;
}

/* Added in this order, which the format fixes. The features that come last arrive last. */
INLINE floats weigh(const floats features[FEATURES], const float weights[FEATURES], unsigned absent)
{
    floats sums[2] = {features[0] * weights[0], features[1] * weights[1]};
    UNROLLED (index, FEATURES)
        if (index >= 2 && !(absent >> index & 1))
            sums[index % 2] += features[index] * weights[index];
    return sums[0] + sums[1];
}

enum {
    DEEP_TERMS = 1 << (TERM_BEND + 1) | 1 << TERM_BEHIND | 1 << TERM_DIAGONAL,
    DEEP_CLUES = 1 << CLUE_BEHIND | 1 << CLUE_BEHIND_SIDES,
};

#endif
