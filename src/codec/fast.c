#include "codec/fast.h"

#include "codec/stages/dedupe.h"
#include "codec/stages/quantize.h"
#include "codec/stages/transpose.h"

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

static bool try_plain(struct contest *contest, const struct grid *grid, struct code_form form,
                      const struct box *box)
{
    uint8_t *out = begin_attempt(contest, QUANTIZED_PATH);
    end_attempt(contest, haul_quantize_encode_plain(contest->work, grid, form, box, out));
    return contest->size > 0;
}

/* Tries ever larger codes, and returns true if one is good enough to stop at. */
static bool try_patched(struct contest *contest, const struct grid *grid, struct code_form form,
                        const struct box *dense)
{
    size_t count = box_count(dense);
    for (; form.size <= dense->value_size; form.size *= 2) {
        if (!form_holds(form, dense->value_size, form.base))
            continue;
        size_t patches = patch_allowance(form, dense->value_size, count);
        uint8_t *out = begin_attempt(contest, QUANTIZED_PATH);
        uint8_t *end =
            haul_quantize_encode_patched(contest->work, grid, form, dense, &patches, out);
        end_attempt(contest, end);
        if (end && patches <= count / VALUES_PER_MISS)
            return true;
    }
    return false;
}

static uint8_t *begin_exact(const struct contest *contest, unsigned options, size_t components)
{
    if (components == 1)
        return begin_attempt(contest, EXACT_PATH | options);
    return put_integer(begin_attempt(contest, EXACT_PATH | options | STAGE_TRANSPOSE), components,
                       1);
}

static void try_exact(struct contest *contest, const struct box *dense)
{
    struct workspace *work = contest->work;
    struct list values = {dense->origin, box_count(dense), dense->value_size};
    struct predictor axes = axes_of(dense->planes, dense->rows, dense->columns);
    size_t parts = values.size / sizeof(uint32_t);
    struct list words = {values.at, values.count * parts, sizeof(uint32_t)};
    size_t components = haul_lorenzo_components(work->kernels, words, parts);
    if (components > 1) {
        haul_transpose(values, components, work->rearranged);
        values.at = work->rearranged;
        axes = axes_within(&axes, components);
    }
    uint8_t *out = begin_exact(contest, 0, components);
    end_attempt(contest, haul_fold_encode(work, values, &axes, out));
    if (haul_dedupe_promising(work, values, contest->size)) {
        out = begin_exact(contest, STAGE_DEDUPE, components);
        end_attempt(contest, haul_dedupe_encode(work, values, out));
    }
}

/* Goes from the quickest encoding to the most general, and stops at the first that suits.
 * Returns false if none does. */
static bool try_quantized(struct contest *contest, const struct recipe *recipe,
                          const struct box *box, const struct box *dense)
{
    const struct grid *grid = &recipe->grid;
    if (recipe->swap) {
        haul_box_gather(box, true, dense->origin);
        box = dense;
    }
    struct code_form form = haul_quantize_guess_form(grid, box);
    if (try_plain(contest, grid, form, box))
        return true;
    contest->work->ahead.pace = 2 * CACHE_LINE; /* only one pass is left to prefetch in */
    if (!recipe->swap)
        haul_box_gather(box, false, dense->origin);
    return try_patched(contest, grid, form, dense);
}

size_t haul_fast_encode(struct workspace *work, const struct recipe *recipe, const struct box *box,
                        const struct box *ahead, uint8_t *payload)
{
    struct contest contest = {work, payload, 0};
    struct box dense = dense_box_like(box, work->values);
    struct list values = {work->values, box_count(box), box->value_size};
    size_t stored_size = MAX_TILE_GROWTH + values.count * values.size;
    bool bounded = recipe->stages & STAGE_QUANTIZE;
    /* Two passes share the prefetching of a bounded tile, and a pass for each word an exact one. */
    size_t pace = BLOCK_LENGTH * (bounded ? values.size / 2 : sizeof(uint32_t));
    work->ahead = ahead ? start_prefetching(ahead, pace) : (struct prefetcher){0};
    if (bounded && try_quantized(&contest, recipe, box, &dense) && contest.size < stored_size)
        return contest.size;
    haul_box_gather(box, recipe->swap, values.at);
    if (bounded)
        haul_quantize_snap(work, &recipe->grid, values);
    try_exact(&contest, &dense);
    if (contest.size < stored_size)
        return contest.size;
    put_bytes(put_integer(payload, 0, 1), values.at, values.count * values.size);
    return stored_size;
}

static bool decode_exact(struct workspace *work, unsigned stages, struct reader *in,
                         const struct box *box)
{
    struct list values = {work->values, box_count(box), box->value_size};
    struct list grouped = values;
    size_t components = 1;
    if (stages & STAGE_TRANSPOSE) {
        components = take_integer(in, 1);
        grouped.at = work->rearranged;
    }
    if (components == 0)
        return false;
    if (!(stages & STAGE_DEDUPE ? haul_dedupe_decode : haul_fold_decode)(work, in, grouped))
        return false;
    if (stages & STAGE_TRANSPOSE)
        haul_untranspose(grouped.at, components, values);
    return true;
}

bool haul_fast_decode(struct workspace *work, const struct recipe *recipe, unsigned stages,
                      struct reader *in, const struct box *box, bool past_cache)
{
    work->ahead = start_prefetching(box, 2 * CACHE_LINE);
    if (stages & ~recipe->stages)
        return false;
    if (stages == QUANTIZED_PATH)
        return haul_quantize_decode(work, &recipe->grid, in, box, recipe->swap, past_cache);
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
