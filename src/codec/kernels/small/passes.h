/* Runs a pass. The encoder, the decoder and a probe share one loop, so they cannot disagree. */
#ifndef HAUL_CODEC_KERNELS_SMALL_PASSES_H
#define HAUL_CODEC_KERNELS_SMALL_PASSES_H

#include "codec/kernels/small/stencil.h"
#include "codec/kernels/small/tokens.h"

/* Walks the rows of a pass, or of a box in it. */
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

/* A group on its way through the decoder, and where it belongs. */
struct errand {
    struct outlook outlooks[PARTS];
    words tokens[PARTS];
    const float *before;
    float *target, *residuals;
};

INLINE struct errand foresee(const struct sweep *sweep, size_t at)
{
    struct errand errand = {.target = sweep->target + (sweep->along_row ? 2 * at : at),
                            .residuals = sweep->residuals + at,
                            .before = sweep->stencil.taps[NEAREST] + at};
    EACH_PART(part)
    errand.outlooks[part] = look_ahead(sweep, at + part * LANES);
    return errand;
}

INLINE void settle(const struct errand *errand, bool along_row, size_t part, floats residual)
{
    const struct outlook *outlook = &errand->outlooks[part];
    store(errand->residuals + part * LANES, (words)residual);
    store_target(errand->target, part * LANES, along_row,
                 load_floats(errand->before + part * LANES), outlook->guess + residual);
}

INLINE struct errand with_tokens(struct errand errand, struct coder_lanes *lanes,
                                 const struct thresholds *table)
{
    EACH_PART(part)
    errand.tokens[part] = take_token(lanes, part, table, errand.outlooks[part].context.number);
    return errand;
}

INLINE void complete(const struct errand *errand, struct coder_lanes *lanes, bool along_row)
{
    EACH_PART(part)
    settle(errand, along_row, part,
           take_residual(lanes, part, errand->tokens[part], errand->outlooks[part].context.shift));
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

/* The chain from a group's forecast to its heads is too long for a CPU to overlap it with the next
 * group's. So three groups are under way at once, each a stage behind the next, across the ends of
 * rows. Two empty groups start this off, and change nothing. */
INLINE void decode_overlapped(const struct pass *pass, bool along_row, struct coder *coder)
{
    struct sweep sweep = start_sweep(pass, along_row, (size_t[AXES]){0}, pass->shape);
    struct coder_lanes lanes = open_coder(coder);
    float nowhere[2 * GROUP] = {0}, *last_row = NULL;
    const float *last_known = NULL;
    struct errand foreseen = {.before = nowhere, .target = nowhere, .residuals = nowhere};
    struct errand identified = with_tokens(foreseen, &lanes, &coder->thresholds);
    for (size_t plane = 0; plane < pass->shape[PLANES]; plane++) {
        for (size_t row = 0; row < pass->shape[ROWS]; row++) {
            enter_row(&sweep, plane, row);
            for (size_t at = 0; at < sweep.width; at += GROUP) {
                complete(&identified, &lanes, along_row);
                struct errand next = foresee(&sweep, at);
                identified = with_tokens(foreseen, &lanes, &coder->thresholds);
                foreseen = next;
            }
            if (last_row)
                finish_row(pass, along_row, last_row, last_known);
            last_row = sweep.target;
            last_known = sweep.stencil.taps[NEAREST];
        }
    }
    complete(&identified, &lanes, along_row);
    identified = with_tokens(foreseen, &lanes, &coder->thresholds);
    complete(&identified, &lanes, along_row);
    finish_row(pass, along_row, last_row, last_known);
    close_coder(&lanes, coder);
}

/* Where a row is one group, each needs the one before it. */
static void decode_narrow(const struct pass *pass, struct coder *coder)
{
    struct sweep sweep = start_sweep(pass, pass->axis == COLUMNS, (size_t[AXES]){0}, pass->shape);
    struct coder_lanes lanes = open_coder(coder);
    for (size_t plane = 0; plane < pass->shape[PLANES]; plane++) {
        for (size_t row = 0; row < pass->shape[ROWS]; row++) {
            enter_row(&sweep, plane, row);
            struct errand errand = with_tokens(foresee(&sweep, 0), &lanes, &coder->thresholds);
            complete(&errand, &lanes, sweep.along_row);
            finish_row(pass, sweep.along_row, sweep.target, sweep.stencil.taps[NEAREST]);
        }
    }
    close_coder(&lanes, coder);
}

/* No store can change a copy of the pass, so what follows from it is worked out only once. */
static void decode_pass(const struct pass *pass, struct coder *coder)
{
    const struct pass copy = *pass;
    if (pass->shape[COLUMNS] <= GROUP)
        decode_narrow(pass, coder);
    else if (pass->axis == COLUMNS)
        decode_overlapped(&copy, true, coder);
    else
        decode_overlapped(&copy, false, coder);
}

INLINE uint32_t *encode_with(const struct pass *pass, bool along_row, uint32_t *entries)
{
    struct sweep sweep = start_sweep(pass, along_row, (size_t[AXES]){0}, pass->shape);
    floats waiting = {0};
    struct context context = {0};
    uint32_t nowhere[LANES], *place = nowhere;
    for (size_t plane = 0; plane < pass->shape[PLANES]; plane++) {
        for (size_t row = 0; row < pass->shape[ROWS]; row++) {
            enter_row(&sweep, plane, row);
            for (size_t at = 0; at < sweep.width; at += LANES, entries += LANES) {
                store(place, entry_of(waiting, context));
                struct outlook outlook = look_ahead(&sweep, at);
                floats residual = residual_at(&sweep, at, &outlook);
                store(sweep.residuals + at, (words)residual);
                if (pass->is_needed)
                    store_target(sweep.target, at, along_row,
                                 load_floats(sweep.stencil.taps[NEAREST] + at),
                                 outlook.guess + residual);
                waiting = residual;
                context = outlook.context;
                place = entries;
            }
            if (pass->is_needed)
                finish_row(pass, along_row, sweep.target, sweep.stencil.taps[NEAREST]);
        }
    }
    store(place, entry_of(waiting, context));
    return entries;
}

static uint32_t *encode_pass(const struct pass *pass, uint32_t *entries)
{
    const struct pass copy = *pass;
    return pass->axis == COLUMNS ? encode_with(&copy, true, entries)
                                 : encode_with(&copy, false, entries);
}

/* Each value counts in inverse proportion to its likely error, as it does in the stream's size. */
INLINE void observe(const struct sweep *sweep, size_t at, bool for_clues, struct observations *seen)
{
    struct surroundings around = surroundings_at(&sweep->stencil, (ptrdiff_t)at);
    struct outlook outlook = look_ahead(sweep, at);
    floats residual = residual_at(sweep, at, &outlook), values[FEATURES + 1];
    floats likely_error = spread_from(&around, sweep->clues) * SPREAD_UNIT;
    store(sweep->residuals + at, (words)residual);
    if (for_clues) {
        list_clues(&around, values);
        values[FEATURES] = absolute(residual);
        likely_error += values[FEATURES] / 8 + 1;
        values[FEATURES] /= SPREAD_UNIT;
    } else {
        list_terms(&around, sweep->centre, values);
        values[FEATURES] =
            load_target(sweep->target, at, sweep->along_row) - cubic_interpolation(&around);
        likely_error += absolute(values[FEATURES]) / 8 + 0.5F;
    }
    floats weight = 1 / likely_error;
    UNROLLED (index, FEATURES + 1)
        store(seen->values[index] + at,
              keep(live_lanes(&outlook), (words)(values[index] * weight)));
}

/* Only those rows are observed that have the earlier ones which they would in the whole pass. */
static struct observations *probe_pass(const struct pass *pass, const struct probe *probe,
                                       struct observations *seen)
{
    const size_t *first = probe->first;
    size_t shape[AXES] = {probe->planes, probe->rows,
                          smaller(GROUP, pass->shape[COLUMNS] - first[COLUMNS])};
    struct sweep sweep = start_sweep(pass, pass->axis == COLUMNS, first, shape);
    for (size_t plane = 0; plane < shape[PLANES]; plane++) {
        for (size_t row = 0; row < shape[ROWS]; row++) {
            enter_row(&sweep, plane, row);
            for (size_t at = 0; at < GROUP; at += LANES)
                observe(&sweep, at, probe->for_clues, seen);
            seen += (plane > 0 || first[PLANES] == 0 || shape[PLANES] == 1) &&
                    (row > 0 || first[ROWS] == 0);
        }
    }
    return seen;
}

/* Sums are taken lane by lane and then in order, whatever the vector's length. */
static void correlate(const struct observations *seen, size_t count,
                      double products[FEATURES][FEATURES + 1])
{
    memset(products, 0, FEATURES * sizeof *products);
    for (size_t at = 0; at < GROUP; at += LANES) {
        UNROLLED (first, FEATURES) {
            floats sums[FEATURES + 1] = {0};
            for (size_t index = 0; index < count; index++)
                UNROLLED (second, FEATURES + 1)
                    if (second >= first)
                        sums[second] += load_floats(seen[index].values[first] + at) *
                                        load_floats(seen[index].values[second] + at);
            for (size_t second = first; second <= FEATURES; second++)
                for (size_t lane = 0; lane < LANES; lane++)
                    products[first][second] += sums[second][lane];
        }
    }
}

static void copy_even_heads(const struct view *whole, const struct view *known)
{
    for (size_t plane = 0; plane < known->length[PLANES]; plane++) {
        for (size_t row = 0; row < known->length[ROWS]; row++) {
            const float *from = row_of(whole, plane, row);
            float *to = row_of(known, plane, row);
            for (size_t at = 0; at < known->length[COLUMNS]; at += LANES)
                store(to + at, low_halves_64((longs[2]){(longs)load(from + 2 * at),
                                                        (longs)load(from + 2 * at + LANES)}));
        }
    }
}

static void copy_even_bits(const struct view *whole, const struct view *known)
{
    for (size_t plane = 0; plane < known->length[PLANES]; plane++) {
        for (size_t row = 0; row < known->length[ROWS]; row++) {
            const uint16_t *from = mask_of(whole, plane, row);
            uint16_t *to = mask_of(known, plane, row);
            for (size_t group = 0; group * GROUP < known->length[COLUMNS]; group++) {
                words pair = splat((uint32_t)load_integer(from + 2 * group, sizeof(uint32_t)));
                uint32_t bits = 0;
                EACH_PART(part)
                bits |= nonzero_lanes_32(pair & splat(1U << 2 * part * LANES) << 2 * lane_numbers())
                        << part * LANES;
                to[group] = (uint16_t)bits;
            }
        }
    }
}

#endif
