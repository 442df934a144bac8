/* Decodes a pass. */
#ifndef HAUL_CODEC_KERNELS_SMALL_DECODE_H
#define HAUL_CODEC_KERNELS_SMALL_DECODE_H

#include "codec/kernels/small/sweep.h"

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
    EACH_PART (part)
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
    EACH_PART (part)
        errand.tokens[part] = take_token(lanes, part, table, errand.outlooks[part].context.number);
    return errand;
}

INLINE void complete(const struct errand *errand, struct coder_lanes *lanes, bool along_row)
{
    EACH_PART (part)
        settle(
            errand, along_row, part,
            take_residual(lanes, part, errand->tokens[part], errand->outlooks[part].context.shift));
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

#endif
