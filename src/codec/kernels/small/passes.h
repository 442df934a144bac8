/* Runs a pass. The encoder, the decoder and a probe share one loop, so they cannot disagree. */
#ifndef HAUL_CODEC_KERNELS_SMALL_PASSES_H
#define HAUL_CODEC_KERNELS_SMALL_PASSES_H

#include "codec/kernels/small/stencil.h"
#include "codec/kernels/small/tokens.h"

enum role {
    ENCODING,
    DECODING,
    PROBING,
};

/* Constants for which the loop is specialised. */
struct manner {
    enum role role;
    bool along_row, flat;
};

struct sweep {
    const struct pass *pass;
    floats top, centre;
    floats rounder; /* adding it rounds to a whole head */
    bool has_exceptions;
    struct stencil stencil;
    struct trace trace;
    float *target;
    /* One of these, by role: */
    uint32_t *entries;
    struct coder_lanes coder;
    const struct thresholds *thresholds;
    struct observations *seen;
    bool for_clues;
};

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

/* Each value counts in inverse proportion to its likely error, as it does in the stream's size. */
INLINE void observe(struct observations *seen, size_t part, const floats features[FEATURES],
                    floats outcome, floats likely_error, lane_set live)
{
    floats weight = 1 / likely_error;
    UNROLLED (index, FEATURES + 1) {
        floats value = index < FEATURES ? features[index] : outcome;
        store(seen->values[index] + part * LANES, keep(live, (words)(value * weight)));
    }
}

/* An exception's head is interpolated in a straight line, so that the others can step over it. */
INLINE void sweep_vector(struct sweep *sweep, struct manner manner, size_t first, size_t part,
                         ptrdiff_t columns)
{
    const struct pass *pass = sweep->pass;
    size_t at = first + part * LANES;
    struct forecast seen = forecast_at(&sweep->stencil, (ptrdiff_t)at, sweep->centre, manner.flat);
    floats guess = seen.cubic + weigh(seen.terms, pass->terms, manner.flat ? DEEP_TERMS : 0);
    floats spread = weigh(seen.clues, pass->clues, manner.flat ? DEEP_CLUES : 0);
    floats original = {0}, residual;
    lane_set live = first_lanes(columns - (ptrdiff_t)at);
    if (manner.role != DECODING || sweep->has_exceptions) {
        original = load_target(sweep->target, at, manner.along_row);
        live = lanes_of_numbers(live, original);
        guess = (floats)pick(live, (words)guess, (words)seen.linear);
    }
    guess = min_32(max_32(guess, splat_float(0)), sweep->top) + sweep->rounder - sweep->rounder;
    struct context context = context_of(spread, live);
    if (manner.role == DECODING)
        residual = take_residual(&sweep->coder, part, sweep->thresholds, context);
    else
        residual = keep_floats(live, original - guess + 0x1.8p23F - 0x1.8p23F);
    floats head = guess + residual;
    store(sweep->trace.details + at, keep(live, (words)(head - seen.cubic)));
    store(sweep->trace.magnitudes + at, (words)absolute(residual));
    if (manner.role == ENCODING)
        store(sweep->entries + at, entry_of(residual, context));
    if (manner.role != PROBING)
        store_target(sweep->target, at, manner.along_row, seen.before, head);
    else if (sweep->for_clues)
        observe(sweep->seen, part, seen.clues, absolute(residual),
                spread + absolute(residual) / 4 + 0.5F, live);
    else
        observe(sweep->seen, part, seen.terms, original - seen.cubic,
                spread + absolute(original - seen.cubic) + 2, live);
}

INLINE struct sweep start_sweep(const struct pass *pass)
{
    float unit = 1 / (float)(1U << pass->scale.quantum_bits);
    return (struct sweep){.pass = pass,
                          .top = splat_float((float)pass->scale.top * unit),
                          .centre = splat_float((float)pass->scale.centre * unit),
                          .rounder = splat_float(0x1p23F * unit),
                          .has_exceptions = pass->scale.has_exceptions};
}

INLINE float *target_at(const struct pass *pass, bool along_row, const size_t at[AXES])
{
    if (along_row)
        return row_of(&pass->whole, at[PLANES], at[ROWS]) + 2 * at[COLUMNS];
    return row_of(&pass->known, at[PLANES], at[ROWS]) + pass->whole.stride[pass->axis] +
           at[COLUMNS];
}

INLINE void finish_row(const struct sweep *sweep, bool along_row)
{
    size_t length = sweep->pass->whole.length[COLUMNS];
    if (along_row && length % 2 == 1)
        sweep->target[length - 1] = sweep->stencil.taps[NEAREST][length / 2];
    extend_row(sweep->target, length);
}

/* A probe observes only the rows that have the earlier rows which they would in the whole pass. */
INLINE void sweep_box(struct sweep *sweep, struct manner manner, const size_t first[AXES],
                      size_t planes, size_t rows, size_t columns)
{
    const struct pass *pass = sweep->pass;
    struct history history = start_history(pass->scratch, planes, rows, divide_up(columns, GROUP));
    float *spare = history.last + history.pitch;
    for (size_t plane = 0; plane < planes; plane++) {
        for (size_t row = 0; row < rows; row++) {
            size_t at[AXES] = {first[PLANES] + plane, first[ROWS] + row, first[COLUMNS]};
            aim(&sweep->stencil, pass, manner.along_row, at, history.width, spare);
            sweep->trace = recall(&history, plane, row, &sweep->stencil);
            sweep->target = target_at(pass, manner.along_row, at);
            for (size_t column = 0; column < history.width; column += GROUP)
                UNROLLED (part, PARTS)
                    sweep_vector(sweep, manner, column, part, (ptrdiff_t)columns);
            if (manner.role == ENCODING)
                sweep->entries += history.width;
            if (manner.role == PROBING)
                sweep->seen += (plane > 0 || at[PLANES] == 0) && (row > 0 || at[ROWS] == 0);
            else
                finish_row(sweep, manner.along_row);
        }
    }
}

INLINE void sweep_whole(struct sweep *sweep, enum role role, bool along_row, bool flat)
{
    const size_t *shape = sweep->pass->shape;
    sweep_box(sweep, (struct manner){role, along_row, flat}, (size_t[AXES]){0}, shape[PLANES],
              shape[ROWS], shape[COLUMNS]);
}

INLINE void sweep_pass(struct sweep *sweep, enum role role)
{
    bool along_row = sweep->pass->axis == COLUMNS, flat = sweep->pass->whole.length[PLANES] == 1;
    if (along_row && flat)
        sweep_whole(sweep, role, true, true);
    else if (along_row)
        sweep_whole(sweep, role, true, false);
    else if (flat)
        sweep_whole(sweep, role, false, true);
    else
        sweep_whole(sweep, role, false, false);
}

static uint32_t *encode_pass(const struct pass *pass, uint32_t *entries)
{
    struct sweep sweep = start_sweep(pass);
    sweep.entries = entries;
    sweep_pass(&sweep, ENCODING);
    return sweep.entries;
}

static void decode_pass(const struct pass *pass, struct coder *coder)
{
    struct sweep sweep = start_sweep(pass);
    sweep.coder = open_coder(coder);
    sweep.thresholds = &coder->thresholds;
    sweep_pass(&sweep, DECODING);
    close_coder(&sweep.coder, coder);
}

static struct observations *probe_pass(const struct pass *pass, const struct probe *probe,
                                       struct observations *seen)
{
    struct sweep sweep = start_sweep(pass);
    sweep.seen = seen;
    sweep.for_clues = probe->for_clues;
    sweep_box(&sweep, (struct manner){PROBING, pass->axis == COLUMNS, false}, probe->first,
              probe->planes, probe->rows,
              smaller(GROUP, pass->shape[COLUMNS] - probe->first[COLUMNS]));
    return sweep.seen;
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

static void copy_even_columns(const struct view *whole, const struct view *known)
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

static void mark(const uint16_t *mask, const struct view *heads)
{
    for (size_t row = 0; row < heads->length[PLANES] * heads->length[ROWS]; row++)
        for (size_t at = 0; at < heads->length[COLUMNS]; at += GROUP, mask++)
            UNROLLED (part, PARTS)
                store(row_of(heads, 0, row) + at + part * LANES,
                      -(splat(*mask >> part * LANES) >> lane_numbers() & 1));
}

#endif
