/* From bit planes to residuals to words. Included once for each size by words.h. */

struct NAMED(unpacking) {
    const uint8_t *planes;
    const uint16_t *widths;
    size_t count;
    size_t far[2]; /* each at least a vector, so that it reaches only finished words */
    struct prefetcher *ahead;
    word *target;
};

/* `total` is the running sum that undoes the lag of 1. */
INLINE void NAMED(unpack_next)(struct NAMED(unpacking) * job, struct variant variant, vector *total)
{
    vector block[BLOCK_VECTORS];
    unsigned width = *job->widths++;
    NAMED(unpack_block)(job->planes, width, block);
    job->planes += PLANE_SIZE * (size_t)width;
    UNROLLED (part, BLOCK_VECTORS) {
        vector value = variant.predicted ? NAMED(unzigzag)(block[part]) : block[part];
        if (variant.unit_lag) {
            vector sums = NAMED(prefix_sum)(value);
            value = sums + *total;
            *total += NAMED(broadcast_last)(sums);
        }
        if (variant.far_count > 1)
            value += NAMED(difference_once)(job->target - job->far[1], job->far);
        if (variant.far_count > 0)
            value += (vector)load(job->target - job->far[0]);
        store(job->target, (words)value);
        job->target += WORD_LANES;
    }
}

INLINE void NAMED(unpack_with)(struct NAMED(unpacking) job, struct variant variant)
{
    vector total = {0};
    for (size_t left = divide_up(job.count, BLOCK_LENGTH); left > 0;) {
        struct prefetch_run run = next_prefetch_run(job.ahead, left);
        for (size_t step = 0; step < run.steps; step++) {
            prefetch_step(&run, step);
            NAMED(unpack_next)(&job, variant, &total);
        }
        left -= run.steps;
    }
}

INLINE void NAMED(unpack_predicted)(struct NAMED(unpacking) job, bool unit_lag, unsigned far_count)
{
    if (far_count == 0)
        NAMED(unpack_with)(job, (struct variant){true, unit_lag, 0});
    else if (far_count == 1)
        NAMED(unpack_with)(job, (struct variant){true, unit_lag, 1});
    else
        NAMED(unpack_with)(job, (struct variant){true, unit_lag, 2});
}

/* The next two work on LANES words at a time, in 32-bit lanes, which every CPU can permute. */
INLINE words NAMED(load_lanes)(const word *from)
{
    return WORD_BITS == 16 ? load_widened((const int16_t *)from) : load(from);
}

INLINE void NAMED(store_lanes)(word *to, words value)
{
    words packed = WORD_BITS == 16 ? (words)low_halves_32((words[2]){value, value}) : value;
    memcpy(to, &packed, LANES * sizeof(word));
}

/* Undoes one difference in place. Below a vector, that is a prefix sum over every lag-th lane. */
static void NAMED(sum_at_lag)(word *target, size_t count, uint32_t lag)
{
    if (lag >= LANES) {
        for (word *at = target; at < target + count; at += LANES)
            NAMED(store_lanes)(at, NAMED(load_lanes)(at) + NAMED(load_lanes)(at - lag));
        return;
    }
    words last_of_phase = LANES - lag + lane_numbers() % lag;
    words previous = {0};
    for (word *at = target; at < target + count; at += LANES) {
        words sums = NAMED(load_lanes)(at);
        for (uint32_t reach = lag; reach < LANES; reach *= 2)
            sums +=
                permute(sums, (lane_numbers() - reach) % LANES) & (words)(lane_numbers() >= reach);
        previous = sums + permute(previous, last_of_phase);
        NAMED(store_lanes)(at, previous);
    }
}

/* Differences commute, so those that suit the unpacking loop are undone in it, and others after. */
static void NAMED(unpack)(const uint8_t *planes, const uint16_t *widths, size_t count,
                          const struct predictor *predictor, struct prefetcher *ahead, void *target)
{
    struct NAMED(unpacking) job = {planes, widths, count, {0}, ahead, target};
    if (!predictor) {
        NAMED(unpack_with)(job, (struct variant){0});
        return;
    }
    struct predictor later = {0};
    struct predictor far = {0};
    bool unit_lag = false;
    for (unsigned index = 0; index < predictor->lag_count; index++) {
        size_t lag = predictor->lags[index];
        if (lag == 1 && !unit_lag)
            unit_lag = true;
        else if (lag >= WORD_LANES && far.lag_count < 2)
            far.lags[far.lag_count++] = lag;
        else
            later.lags[later.lag_count++] = lag;
    }
    job.far[0] = far.lags[0];
    job.far[1] = far.lags[1];
    if (unit_lag)
        NAMED(unpack_predicted)(job, true, far.lag_count);
    else
        NAMED(unpack_predicted)(job, false, far.lag_count);
    for (unsigned index = 0; index < later.lag_count; index++)
        NAMED(sum_at_lag)(target, count, (uint32_t)later.lags[index]);
}
