/* From words to residuals to bit planes. Included once for each size by words.h. */

struct NAMED(packing) {
    const word *source;
    size_t count;
    size_t far[MAX_LAGS];
    struct prefetcher *ahead;
    uint16_t *widths;
    uint8_t *planes;
};

INLINE void NAMED(next_residuals)(struct NAMED(packing) * job, struct variant variant,
                                  vector *previous, vector block[BLOCK_VECTORS])
{
    UNROLLED (part, BLOCK_VECTORS) {
        vector value = NAMED(difference)(job->source, job->far, variant.far_count);
        vector residual = variant.unit_lag ? value - NAMED(shift_in)(*previous, value) : value;
        block[part] = variant.predicted ? NAMED(zigzag)(residual) : residual;
        *previous = value;
        job->source += WORD_LANES;
    }
}

/* A block's place depends on the widths before it, which are known late, and a store to an unknown
 * place holds up later loads. So a batch of blocks first goes to fixed places. */
INLINE void NAMED(pack_batch)(struct NAMED(packing) * job, struct variant variant,
                              struct prefetch_run run, vector *previous)
{
    size_t blocks = run.steps;
    _Alignas(VECTOR_SIZE) uint8_t batch[BATCH_BLOCKS][PLANE_SIZE * WORD_BITS];
    size_t paired = 0;
#if defined(HAS_PAIRS_OF_LAYERS) && WORD_BITS == 16
    for (; paired + 2 <= blocks; paired += 2) {
        vector pair[2];
        UNROLLED (part, 2) {
            prefetch_step(&run, paired + part);
            NAMED(next_residuals)(job, variant, previous, &pair[part]);
        }
        store_pair_of_layers(pair, batch + paired, job->widths + paired);
    }
#endif
#pragma GCC unroll 2
    for (size_t index = paired; index < blocks; index++) {
        vector block[BLOCK_VECTORS];
        prefetch_step(&run, index);
        NAMED(next_residuals)(job, variant, previous, block);
        job->widths[index] = (uint16_t)NAMED(pack_block)(block, batch[index]);
    }
#pragma GCC unroll 4
    for (size_t index = 0; index < blocks; index++) {
        UNROLLED (part, sizeof *batch / VECTOR_SIZE)
            store(job->planes + part * VECTOR_SIZE, load(batch[index] + part * VECTOR_SIZE));
        job->planes += PLANE_SIZE * (size_t)job->widths[index];
    }
    job->widths += blocks;
    UNROLLED (line, 8)
        prefetch_line(job->planes, 1024 + line * CACHE_LINE);
}

INLINE uint8_t *NAMED(pack_with)(struct NAMED(packing) job, struct variant variant)
{
    vector previous = {0};
    for (size_t left = job.count / BLOCK_LENGTH; left > 0;) {
        struct prefetch_run run = next_prefetch_run(job.ahead, smaller(left, BATCH_BLOCKS));
        NAMED(pack_batch)(&job, variant, run, &previous);
        left -= run.steps;
    }
    ptrdiff_t rest = (ptrdiff_t)(job.count % BLOCK_LENGTH * sizeof(word) / 2); /* in shorts */
    if (rest == 0)
        return job.planes;
    vector block[BLOCK_VECTORS];
    NAMED(next_residuals)(&job, variant, &previous, block);
    UNROLLED (part, BLOCK_VECTORS)
        block[part] &= (vector)first_shorts(rest - (ptrdiff_t)(part * SHORT_LANES));
    *job.widths = (uint16_t)NAMED(pack_block)(block, job.planes);
    return job.planes + PLANE_SIZE * (size_t)*job.widths;
}

INLINE uint8_t *NAMED(pack_predicted)(struct NAMED(packing) job, bool unit_lag, unsigned far_count)
{
    if (far_count == 0)
        return NAMED(pack_with)(job, (struct variant){true, unit_lag, 0});
    if (far_count == 1)
        return NAMED(pack_with)(job, (struct variant){true, unit_lag, 1});
    if (far_count == 2 || unit_lag)
        return NAMED(pack_with)(job, (struct variant){true, unit_lag, 2});
    return NAMED(pack_with)(job, (struct variant){true, false, 3});
}

static uint8_t *NAMED(pack)(const void *source, size_t count, const struct predictor *predictor,
                            struct prefetcher *ahead, uint16_t *widths, uint8_t *planes)
{
    struct NAMED(packing) job = {source, count, {0}, ahead, widths, planes};
    if (!predictor)
        return NAMED(pack_with)(job, (struct variant){0});
    bool unit_lag = predictor->lag_count > 0 && predictor->lags[0] == 1;
    unsigned far_count = predictor->lag_count - unit_lag;
    UNROLLED (index, MAX_LAGS)
        job.far[index] = index < far_count ? predictor->lags[index + unit_lag] : 0;
    return unit_lag ? NAMED(pack_predicted)(job, true, far_count)
                    : NAMED(pack_predicted)(job, false, far_count);
}
