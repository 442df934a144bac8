/* Walks a pass and foretells its heads. The encoder, the decoder and a probe share this, so they
 * cannot disagree. */
#ifndef HAUL_CODEC_KERNELS_SMALL_SWEEP_H
#define HAUL_CODEC_KERNELS_SMALL_SWEEP_H

#include "codec/kernels/small/stencil.h"
#include "codec/kernels/small/tokens.h"

/* Over a pass, or a box in it. */
struct sweep {
    const struct pass *pass;
    bool along_row, has_exceptions;
    struct formula formula;
    float clues[FEATURES];
    float top, centre;
    float rounder; /* adding it rounds to a whole head */
    size_t first[AXES], shape[AXES], width;
    struct history history;
    /* Of the current row: */
    struct stencil stencil;
    float *target, *residuals;
    const uint16_t *mask;
};

INLINE struct sweep start_sweep(const struct pass *pass, bool along_row, const size_t first[AXES],
                                const size_t shape[AXES])
{
    float unit = 1 / (float)(1U << pass->scale.quantum_bits);
    struct sweep sweep = {.pass = pass,
                          .along_row = along_row,
                          .has_exceptions = pass->scale.has_exceptions,
                          .top = (float)pass->scale.top * unit,
                          .centre = (float)pass->scale.centre * unit,
                          .rounder = 0x1p23F * unit,
                          .first = {first[PLANES], first[ROWS], first[COLUMNS]},
                          .shape = {shape[PLANES], shape[ROWS], shape[COLUMNS]},
                          .width = divide_up(shape[COLUMNS], GROUP) * GROUP};
    sweep.formula = formula_of(pass->terms, sweep.centre);
    UNROLLED (clue, FEATURES)
        sweep.clues[clue] = pass->clues[clue];
    sweep.history = start_history(pass->scratch, shape[PLANES], shape[ROWS], sweep.width);
    return sweep;
}

INLINE void enter_row(struct sweep *sweep, size_t plane, size_t row)
{
    const struct pass *pass = sweep->pass;
    size_t at[AXES] = {sweep->first[PLANES] + plane, sweep->first[ROWS] + row,
                       sweep->first[COLUMNS]};
    aim(&sweep->stencil, pass, sweep->along_row, at, sweep->width,
        sweep->history.last + sweep->width);
    sweep->residuals = recall(&sweep->history, plane, row, &sweep->stencil);
    if (!sweep->along_row) {
        at[PLANES] += pass->axis == PLANES ? at[PLANES] + 1 : 0;
        at[ROWS] += pass->axis == ROWS ? at[ROWS] + 1 : 0;
    }
    size_t column = sweep->along_row ? 2 * at[COLUMNS] : at[COLUMNS];
    sweep->target = row_of(&pass->whole, at[PLANES], at[ROWS]) + column;
    if (sweep->has_exceptions)
        sweep->mask = mask_of(&pass->whole, at[PLANES], at[ROWS]) + column / GROUP;
}

INLINE floats load_target(const float *target, size_t at, bool along_row)
{
    if (!along_row)
        return load_floats(target + at);
    const float *pairs = target + 2 * at;
    return (floats)low_halves_64(
        (longs[2]){(longs)load(pairs) >> 32, (longs)load(pairs + LANES) >> 32});
}

INLINE void store_target(float *target, size_t at, bool along_row, floats before, floats head)
{
    if (along_row) {
        longs pairs[2];
        join_halves_64((words)before, (words)head, pairs);
        store(target + 2 * at, (words)pairs[0]);
        store(target + 2 * at + LANES, (words)pairs[1]);
    } else {
        store(target + at, (words)head);
    }
}

/* What encoder and decoder both know of some heads before they are coded. */
struct outlook {
    floats guess;
    struct context context;
};

INLINE lane_set exceptions_at(const struct sweep *sweep, size_t at)
{
    if (!sweep->along_row)
        return lanes_of_bits((uint32_t)sweep->mask[at / GROUP] >> at % GROUP);
    uint32_t pair = (uint32_t)load_integer(sweep->mask + at / GROUP * 2, sizeof pair);
    return lanes_sharing_bits(splat(pair >> at % GROUP * 2), splat(2) << 2 * lane_numbers());
}

/* An exception's head is interpolated in a straight line, so that the others can step over it. */
INLINE struct outlook look_ahead(const struct sweep *sweep, size_t at)
{
    struct surroundings around = surroundings_at(&sweep->stencil, (ptrdiff_t)at);
    floats guess = guess_from(&around, &sweep->formula);
    lane_set live = lanes_of_bits(first_bits((ptrdiff_t)(sweep->shape[COLUMNS] - at)));
    if (sweep->has_exceptions) {
        live = live & ~exceptions_at(sweep, at);
        guess = (floats)pick(live, (words)guess, (words)(around.inner / 2));
    }
    guess = min_32(max_32(guess, splat_float(0)), splat_float(sweep->top));
    return (struct outlook){guess + sweep->rounder - sweep->rounder,
                            context_of(spread_from(&around, sweep->clues), live)};
}

INLINE lane_set live_lanes(const struct outlook *outlook)
{
    return lanes_below(splat(0), outlook->context.number);
}

INLINE floats residual_at(const struct sweep *sweep, size_t at, const struct outlook *outlook)
{
    const float rounder = 0x1.8p23F;
    floats error = load_target(sweep->target, at, sweep->along_row) - outlook->guess;
    return keep_floats(live_lanes(outlook), error + rounder - rounder);
}

/* Gives a finished row its margins and, if it has one, its last even head. */
INLINE void finish_row(const struct pass *pass, bool along_row, float *row, const float *known)
{
    size_t length = pass->whole.length[COLUMNS];
    if (along_row && length % 2 == 1)
        row[length - 1] = known[length / 2];
    if (pass->is_needed)
        extend_row(row, length);
}

#endif
