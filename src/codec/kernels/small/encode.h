/* Turns a pass into entries for the entropy coder. */
#ifndef HAUL_CODEC_KERNELS_SMALL_ENCODE_H
#define HAUL_CODEC_KERNELS_SMALL_ENCODE_H

#include "codec/kernels/small/sweep.h"

/* A vector's entry is made during the next vector, so that the CPU can overlap the two. */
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

#endif
