#include "codec/tile.h"

#include "codec/stages/dedupe.h"
#include "codec/stages/quantize.h"
#include "codec/stages/transpose.h"

/* With more patches than one in this many values, other encodings are worth trying. */
#define VALUES_PER_PATCH 16

/* The smallest payload so far. Later attempts are written to the workspace's `rival`. */
struct contest {
    struct workspace *work;
    uint8_t *payload;
    size_t size; /* 0 before the first attempt */
};

/* Starts a payload that uses `stages`, and returns where the rest of it goes. */
static uint8_t *begin_attempt(const struct contest *contest, unsigned stages)
{
    return put_integer(contest->size ? contest->work->rival : contest->payload, stages, 1);
}

/* `end` is NULL if the attempt gave up. */
static void end_attempt(struct contest *contest, const uint8_t *end)
{
    if (!end)
        return;
    if (contest->size == 0) {
        contest->size = (size_t)(end - contest->payload);
    } else if ((size_t)(end - contest->work->rival) < contest->size) {
        contest->size = (size_t)(end - contest->work->rival);
        memcpy(contest->payload, contest->work->rival, contest->size);
    }
}

static bool try_plain(struct contest *contest, const struct grid *grid, const struct box *box,
                      const struct box *ahead)
{
    uint8_t *out = begin_attempt(contest, QUANTIZED_PATH);
    end_attempt(contest, haul_quantize_encode_plain(contest->work, grid, box, ahead, out));
    return contest->size > 0;
}

/* Returns true if the result is good enough to stop at. */
static bool try_patched(struct contest *contest, const struct grid *grid, bool wide,
                        const struct box *dense, const struct box *ahead)
{
    uint8_t *out = begin_attempt(contest, QUANTIZED_PATH);
    struct patched result =
        haul_quantize_encode_patched(contest->work, grid, wide, dense, ahead, out);
    end_attempt(contest, result.end);
    return result.end && result.patch_count <= box_count(dense) / VALUES_PER_PATCH;
}

static uint8_t *begin_exact(const struct contest *contest, unsigned options, size_t components)
{
    if (components == 1)
        return begin_attempt(contest, EXACT_PATH | options);
    return put_integer(begin_attempt(contest, EXACT_PATH | options | STAGE_TRANSPOSE), components,
                       1);
}

static void try_exact(struct contest *contest, const struct box *dense, const struct box *ahead)
{
    struct workspace *work = contest->work;
    struct values values = {dense->origin, box_count(dense), dense->value_size};
    struct predictor axes = haul_lorenzo_axes(dense);
    size_t components = haul_lorenzo_components(work->kernels, values.at, values.count,
                                                values.size / sizeof(uint32_t));
    if (components > 1) {
        haul_transpose(values, components, work->rearranged);
        values.at = work->rearranged;
        axes = haul_transposed_axes(&axes, components);
    }
    uint8_t *out = begin_exact(contest, 0, components);
    end_attempt(contest, haul_fold_encode(work, values, &axes, ahead, out));
    if (haul_dedupe_promising(work, values, contest->size)) {
        out = begin_exact(contest, STAGE_DEDUPE, components);
        end_attempt(contest, haul_dedupe_encode(work, values, out));
    }
}

/* Goes from the quickest encoding to the most general, and stops at the first that suits. */
static void try_encodings(struct contest *contest, const struct recipe *recipe,
                          const struct box *box, const struct box *ahead)
{
    const struct grid *grid = &recipe->grid;
    bool bounded = recipe->stages & STAGE_QUANTIZE;
    if (bounded && !recipe->swap && try_plain(contest, grid, box, ahead))
        return;
    struct box dense = dense_box_like(box, contest->work->values);
    haul_box_gather(box, recipe->swap, dense.origin);
    if (bounded && recipe->swap && try_plain(contest, grid, &dense, ahead))
        return;
    if (bounded && try_patched(contest, grid, false, &dense, ahead))
        return;
    if (bounded && box->value_size == sizeof(double) &&
        try_patched(contest, grid, true, &dense, ahead))
        return;
    try_exact(contest, &dense, ahead);
}

size_t haul_tile_encode(struct workspace *work, const struct recipe *recipe, const struct box *box,
                        const struct box *ahead, uint8_t *payload)
{
    struct contest contest = {work, payload, 0};
    try_encodings(&contest, recipe, box, ahead);
    size_t stored_size = MAX_TILE_GROWTH + box_count(box) * box->value_size;
    if (contest.size < stored_size)
        return contest.size;
    haul_box_gather(box, recipe->swap, put_integer(payload, 0, 1));
    return stored_size;
}

static bool decode_exact(struct workspace *work, unsigned stages, struct reader *in,
                         const struct box *box)
{
    struct values values = {work->values, box_count(box), box->value_size};
    struct values grouped = values;
    size_t components = 1;
    if (stages & STAGE_TRANSPOSE) {
        components = take_integer(in, 1);
        grouped.at = work->rearranged;
    }
    if (components == 0)
        return false;
    if (!(stages & STAGE_DEDUPE ? haul_dedupe_decode : haul_fold_decode)(work, in, box, grouped))
        return false;
    if (stages & STAGE_TRANSPOSE)
        haul_untranspose(grouped.at, components, values);
    return true;
}

bool haul_tile_decode(struct workspace *work, const struct recipe *recipe, struct reader *in,
                      const struct box *box)
{
    unsigned stages = (unsigned)take_integer(in, 1);
    if (stages & ~recipe->stages)
        return false;
    if (stages == QUANTIZED_PATH)
        return haul_quantize_decode(work, &recipe->grid, in, box, recipe->swap);
    const void *values = NULL;
    if (stages == 0)
        values = take_bytes(in, box_count(box) * box->value_size);
    else if ((stages & ~(unsigned)EXACT_OPTIONS) == EXACT_PATH &&
             decode_exact(work, stages, in, box))
        values = work->values;
    if (values)
        haul_box_scatter(box, recipe->swap, values);
    return values != NULL;
}
