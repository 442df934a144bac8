/* From codes to values. Included once for each type by values.h. */

struct NAMED(rebuilding) {
    struct NAMED(grid) grid;
    struct codes codes;
    size_t first; /* the code of the span's first value */
    uint8_t *span;
};

INLINE void NAMED(rebuild_lanes)(const struct NAMED(rebuilding) * job, size_t at, bool past_cache)
{
    real_bits sums[STEP_VECTORS / 2];
    NAMED(load_codes)(job->codes, job->first + at, &job->grid, sums);
    UNROLLED (part, STEP_VECTORS / 2) {
        uint8_t *to = job->span + at * sizeof(real) + part * VECTOR_SIZE;
        words values = (words)NAMED(rebuild)(sums[part], &job->grid);
        if (past_cache)
            store_past_cache(to, values);
        else
            store(to, values);
    }
}

/* Rebuilds the values from `at` to `end`, at least LANES of them, with a vector at each end and
 * aligned vectors between, which overlap rather than leave a tail. */
INLINE void NAMED(rebuild_range)(const struct NAMED(rebuilding) * job, size_t at, size_t end)
{
    NAMED(rebuild_lanes)(job, at, false);
    at += (VECTOR_SIZE - ((uintptr_t)job->span + at * sizeof(real)) % VECTOR_SIZE) / sizeof(real);
#pragma GCC unroll 4
    for (; at < end - LANES; at += LANES)
        NAMED(rebuild_lanes)(job, at, false);
    NAMED(rebuild_lanes)(job, end - LANES, false);
}

/* Only whole lines can bypass the cache, and no ordinary store may touch them. */
INLINE void NAMED(rebuild_past_cache)(const struct NAMED(rebuilding) * job, size_t length)
{
    size_t start = (size_t)(-(uintptr_t)job->span % CACHE_LINE) / sizeof(real);
    start += start > 0 ? WHOLE_LINES : 0;
    size_t end = length - (length - start) % WHOLE_LINES;
    end -= end < length ? WHOLE_LINES : 0;
    if (start > 0)
        NAMED(rebuild_range)(job, 0, start);
#pragma GCC unroll 4
    for (size_t at = start; at < end; at += LANES)
        NAMED(rebuild_lanes)(job, at, true);
    if (end < length)
        NAMED(rebuild_range)(job, end, length);
}

INLINE void NAMED(dequantize_with)(struct codes codes, const struct quantizer *quantizer,
                                   const struct box *box, bool past_cache)
{
    struct NAMED(rebuilding) job = {NAMED(spread)(quantizer), codes, 0, NULL};
    for (struct spans span = first_span(box); span.left; next_span(&span)) {
        job.span = span.at;
        if (past_cache)
            NAMED(rebuild_past_cache)(&job, span.length);
        else
            NAMED(rebuild_range)(&job, 0, span.length);
        job.first += span.length;
    }
}

static void NAMED(dequantize)(struct codes codes, const struct quantizer *quantizer,
                              const struct box *box, bool past_cache)
{
    past_cache &= (uintptr_t)box->origin % sizeof(real) == 0 &&
                  first_span(box).length >= 8 * (size_t)WHOLE_LINES;
    if (codes.size == 2)
        NAMED(dequantize_with)(NAMED(of_size)(codes, 2), quantizer, box, past_cache);
    else
        NAMED(dequantize_with)
    (NAMED(of_size)(codes, codes.size == 8 ? 8 : 4), quantizer, box, past_cache);
    if (past_cache)
        finish_stores();
}

static void NAMED(patch)(void *values, const struct stretches *stretches, const void *patches)
{
    for (size_t index = 0; index < stretches->count; index++) {
        size_t start = stretches->starts[index];
        real_bits pattern = (real_bits){0} + ((const real_word *)patches)[index];
        fill_bytes((real *)values + start, (stretches->ends[index] - start) * sizeof(real),
                   (words)pattern);
    }
}
