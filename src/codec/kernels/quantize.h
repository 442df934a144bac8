/* From values to codes. Included once for each type by values.h. */

/* What is known of many values at once: enough to tell whether any missed. */
struct NAMED(evidence) {
    reals worst_error;
    real_bits changed_bits; /* NaN and infinities show here */
};

INLINE void NAMED(quantize_step)(const void *values, size_t at, const struct NAMED(grid) * grid,
                                 struct codes codes, size_t first,
                                 struct NAMED(evidence) * evidence)
{
    real_bits sums[STEP_VECTORS];
    reals worst = {0};
    UNROLLED (part, STEP_VECTORS) {
        reals value = NAMED(load_reals)(values, at + part * REAL_LANES);
        sums[part] = NAMED(round_to_sum)(value, grid);
        reals error = NAMED(rebuild)(sums[part], grid) - value;
        worst = part == 0 ? error : NAMED(max_magnitude)(worst, error);
        evidence->changed_bits |= sums[part] ^ grid->window;
    }
    evidence->worst_error = NAMED(max)(evidence->worst_error, worst);
    NAMED(store_codes)(sums, grid, codes, first + at);
}

INLINE void NAMED(quantize_block)(const void *values, size_t at, const struct NAMED(grid) * grid,
                                  struct codes codes, size_t first,
                                  struct NAMED(evidence) * evidence)
{
    UNROLLED (step, BLOCK_SHORTS)
        NAMED(quantize_step)(values, at + step * SHORT_LANES, grid, codes, first, evidence);
}

/* A span is covered by a block at each end and aligned blocks between, which overlap rather than
 * leave a tail. */
INLINE bool NAMED(quantize_with)(const struct box *box, const struct quantizer *quantizer,
                                 struct codes codes, struct prefetcher *ahead)
{
    const struct NAMED(grid) grid = NAMED(spread)(quantizer);
    struct NAMED(evidence) evidence = {{0}, {0}};
    size_t first = 0;
    for (struct spans span = first_span(box); span.left; next_span(&span), first += span.length) {
        size_t last = span.length - BLOCK_LENGTH;
        NAMED(quantize_block)(span.at, 0, &grid, codes, first, &evidence);
        if (any_common_bit((words)evidence.changed_bits, (words)grid.fixed_bits))
            return false;
        for (size_t at = BLOCK_LENGTH - first % BLOCK_LENGTH; at < last;) {
            struct prefetch_run run = next_prefetch_run(ahead, divide_up(last - at, BLOCK_LENGTH));
            for (size_t step = 0; step < run.steps; step++, at += BLOCK_LENGTH) {
                prefetch_step(&run, step);
                NAMED(quantize_block)(span.at, at, &grid, codes, first, &evidence);
            }
        }
        NAMED(quantize_block)(span.at, last, &grid, codes, first, &evidence);
    }
    return !NAMED(nonzero_lanes)((evidence.changed_bits & grid.fixed_bits) |
                                 (real_bits)(evidence.worst_error > grid.bound));
}

static bool NAMED(quantize)(const struct box *box, const struct quantizer *quantizer,
                            struct codes codes, struct prefetcher *ahead)
{
    return codes.size == 2 ? NAMED(quantize_with)(box, quantizer, NAMED(of_size)(codes, 2), ahead)
                           : NAMED(quantize_with)(box, quantizer, NAMED(of_size)(codes, 4), ahead);
}

/* Not zero in the lanes whose values `rebuilt` cannot stand for. */
INLINE real_bits NAMED(misses)(reals value, real_bits sum, reals rebuilt,
                               const struct NAMED(grid) * grid,
                               const struct NAMED(validity) * validity)
{
    real_bits margin = (real_bits)(grid->bound - NAMED(magnitude)(rebuilt - value));
    real_bits missed = margin >> (REAL_BITS - 1) | ((sum ^ grid->window) & grid->fixed_bits);
    if (__builtin_expect((validity->fill_count > 0) | validity->limited, 0))
        missed |= NAMED(are_invalid)(value, validity) | NAMED(are_invalid)(rebuilt, validity);
    return missed;
}

/* Returns a mask of the values that missed. */
INLINE uint32_t NAMED(mark_block)(const real *values, size_t first, const struct NAMED(grid) * grid,
                                  const struct NAMED(validity) * validity, struct codes codes)
{
    uint32_t missed = 0;
    UNROLLED (step, BLOCK_SHORTS) {
        real_bits sums[STEP_VECTORS];
        UNROLLED (part, STEP_VECTORS) {
            size_t lane = step * SHORT_LANES + part * REAL_LANES;
            reals value = NAMED(load_reals)(values, first + lane);
            sums[part] = NAMED(round_to_sum)(value, grid);
            reals rebuilt = NAMED(rebuild)(sums[part], grid);
            real_bits misses = NAMED(misses)(value, sums[part], rebuilt, grid, validity);
            missed |= NAMED(nonzero_lanes)(misses) << lane;
        }
        NAMED(store_codes)(sums, grid, codes, first + step * SHORT_LANES);
    }
    return missed;
}

/* Returns a mask of the values whose bits differ from those of the one before. */
INLINE uint32_t NAMED(changes_in_block)(const real *values)
{
    uint32_t changes = 0;
    UNROLLED (part, BLOCK_LENGTH / REAL_LANES) {
        const real *at = values + part * REAL_LANES;
        changes |= NAMED(nonzero_lanes)((real_bits)(load(at) ^ load(at - 1))) << part * REAL_LANES;
    }
    return changes;
}

static void NAMED(quantize_marking)(const void *values, size_t count,
                                    const struct quantizer *quantizer, struct codes codes,
                                    struct stretches *misses)
{
    const struct NAMED(grid) grid = NAMED(spread)(quantizer);
    const struct NAMED(validity) validity = NAMED(spread_validity)(&quantizer->validity);
    uint32_t starts[MAX_TILE_LENGTH / BLOCK_LENGTH];
    uint32_t ends[MAX_TILE_LENGTH / BLOCK_LENGTH + 1];
    uint32_t open = 0; /* whether the value before this block missed */
    size_t block = 0;
    for (size_t first = 0; first < count; first += BLOCK_LENGTH, block++) {
        uint32_t missed = NAMED(mark_block)(values, first, &grid, &validity, codes);
        missed &= present_in_block(first, count);
        uint32_t follows_miss = missed << 1 | open;
        uint32_t breaks =
            ~(missed & follows_miss) | NAMED(changes_in_block)((const real *)values + first);
        starts[block] = missed & breaks;
        ends[block] = follows_miss & breaks;
        open = missed >> (BLOCK_LENGTH - 1);
    }
    ends[block] = open;
    misses->count = list_set_bits(starts, block, misses->starts);
    list_set_bits(ends, block + 1, misses->ends);
}

INLINE reals NAMED(confine)(reals value, const struct NAMED(validity) * validity)
{
    words raised = blend((words)(value < validity->lowest), (words)validity->lowest, (words)value);
    return (reals)blend((words)(value > validity->highest), (words)validity->highest, raised);
}

static void NAMED(snap)(void *values, size_t count, const struct quantizer *quantizer)
{
    const struct NAMED(grid) grid = NAMED(spread)(quantizer);
    const struct NAMED(validity) validity = NAMED(spread_validity)(&quantizer->validity);
    for (size_t at = 0; at < count; at += REAL_LANES) {
        reals value = NAMED(load_reals)(values, at);
        real_bits sum = NAMED(round_to_sum)(value, &grid);
        reals rebuilt = NAMED(rebuild)(sum, &grid);
        if (validity.limited)
            rebuilt = NAMED(confine)(rebuilt, &validity);
        words missed = (words)(NAMED(misses)(value, sum, rebuilt, &grid, &validity) != 0);
        store((real *)values + at, blend(missed, (words)value, (words)rebuilt));
    }
}
