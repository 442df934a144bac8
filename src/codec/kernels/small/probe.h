/* Gathers what a pass's weights are fitted to. */
#ifndef HAUL_CODEC_KERNELS_SMALL_PROBE_H
#define HAUL_CODEC_KERNELS_SMALL_PROBE_H

#include "codec/kernels/small/sweep.h"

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
        /* A flat background is off its centre only by rounding, which says nothing of the rest. */
        lane_set clear = lanes_below((words)splat_float(2), (words)absolute(values[TERM_LEVEL]));
        values[TERM_LEVEL] = keep_floats(clear, values[TERM_LEVEL]);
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

#endif
