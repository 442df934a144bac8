/* Between values and words on the grid. Included once for each type by values.h. */

struct NAMED(grid) {
    reals step, inverse, bound, magic;
    real_bits fixed_bits, origin;
};

INLINE struct NAMED(grid) NAMED(spread)(const struct quantizer *quantizer)
{
    return (struct NAMED(grid)){
        .step = NAMED(splat_real)(quantizer->step),
        .inverse = NAMED(splat_real)(quantizer->inverse),
        .bound = NAMED(splat_real)(quantizer->bound),
        .magic = NAMED(splat_real)(quantizer->magic),
        .fixed_bits = (real_bits){0} + (real_word)quantizer->fixed_bits,
        .origin = (real_bits){0} + (real_word)quantizer->origin,
    };
}

INLINE real_bits NAMED(round_to_sum)(reals value, const struct NAMED(grid) * grid)
{
    return (real_bits)(value * grid->inverse + grid->magic);
}

/* The one formula by which the encoder checks a value and the decoder makes it. */
INLINE reals NAMED(rebuild)(real_bits sum, const struct NAMED(grid) * grid)
{
    return ((reals)sum - grid->magic) * grid->step;
}

/* A 64-bit offset from the origin is 2^32 high + low with `low` signed, so that `high` stays zero
 * on both sides of the origin. */
INLINE void NAMED(store_sums)(const real_bits sums[PARTS], const struct NAMED(grid) * grid,
                              size_t at, uint32_t *low, uint32_t *high)
{
#if REAL_BITS == 32
    (void)high;
    store(low + at, sums[0] - grid->origin);
#else
    store(low + at, low_halves(sums) - (uint32_t)grid->origin[0]);
    longs shift = 0x80000000U - grid->origin;
    if (high)
        store(high + at, high_halves((longs[2]){sums[0] + shift, sums[1] + shift}));
#endif
}

INLINE void NAMED(load_sums)(const uint32_t *low, const uint32_t *high, size_t at,
                             const struct NAMED(grid) * grid, real_bits sums[PARTS])
{
#if REAL_BITS == 32
    (void)high;
    sums[0] = load(low + at) + grid->origin;
#else
    join_halves(load(low + at) ^ 0x80000000U, high ? load(high + at) : splat(0), sums);
    for (size_t part = 0; part < PARTS; part++)
        sums[part] += grid->origin - 0x80000000U;
#endif
}

/* What is known of many values at once: enough to tell whether any missed. */
struct NAMED(evidence) {
    reals worst_error;
    real_bits changed_bits; /* NaN and infinities show here */
};

INLINE void NAMED(quantize_vector)(const void *values, size_t at, const struct NAMED(grid) * grid,
                                   uint32_t *low, struct NAMED(evidence) * evidence)
{
    real_bits sums[PARTS];
    for (size_t part = 0; part < PARTS; part++) {
        reals value = NAMED(load_reals)(values, at + part * REAL_LANES);
        sums[part] = NAMED(round_to_sum)(value, grid);
        reals error = NAMED(magnitude)(NAMED(rebuild)(sums[part], grid) - value);
        evidence->worst_error = NAMED(max)(evidence->worst_error, error);
        evidence->changed_bits |= sums[part] ^ (real_bits)grid->magic;
    }
    NAMED(store_sums)(sums, grid, at, low, NULL);
}

/* A span is covered by one vector at each end and whole vectors between. They overlap rather than
 * leave a tail, and those between are aligned in the array that they write. */
INLINE size_t NAMED(first_aligned)(const void *target, size_t element_size)
{
    return (VECTOR_SIZE - (uintptr_t)target % VECTOR_SIZE) / element_size;
}

static bool NAMED(quantize)(const struct box *box, const struct quantizer *quantizer, uint32_t *low)
{
    const struct NAMED(grid) grid = NAMED(spread)(quantizer);
    struct NAMED(evidence) evidence = {{0}, {0}};
    for (struct spans span = first_span(box); span.left; next_span(&span), low += span.length) {
        size_t last = span.length - LANES;
        NAMED(quantize_vector)(span.at, 0, &grid, low, &evidence);
        if (any_common_bit((words)evidence.changed_bits, (words)grid.fixed_bits))
            return false;
#pragma GCC unroll 2
        for (size_t at = NAMED(first_aligned)(low, sizeof *low); at < last; at += LANES)
            NAMED(quantize_vector)(span.at, at, &grid, low, &evidence);
        NAMED(quantize_vector)(span.at, last, &grid, low, &evidence);
    }
    return !any_common_bit((words)evidence.changed_bits, (words)grid.fixed_bits) &&
           !NAMED(true_lanes)((real_bits)(evidence.worst_error > grid.bound));
}

/* Returns a mask of the values that must be stored exactly. */
INLINE uint32_t NAMED(quantize_block)(const real *values, size_t first,
                                      const struct NAMED(grid) * grid, const reals *fills,
                                      unsigned fill_count, uint32_t *low, uint32_t *high)
{
    uint32_t misses = 0;
    EACH_VECTOR (vector) {
        real_bits sums[PARTS];
        for (size_t part = 0; part < PARTS; part++) {
            size_t at = vector * LANES + part * REAL_LANES;
            reals value = NAMED(load_reals)(values, first + at);
            sums[part] = NAMED(round_to_sum)(value, grid);
            reals rebuilt = NAMED(rebuild)(sums[part], grid);
            real_bits missed = (real_bits)(NAMED(magnitude)(rebuilt - value) > grid->bound);
            missed |= (real_bits)(((sums[part] ^ (real_bits)grid->magic) & grid->fixed_bits) != 0);
            for (unsigned fill = 0; fill < fill_count; fill++)
                missed |= (real_bits)(value == fills[fill]) | (real_bits)(rebuilt == fills[fill]);
            misses |= NAMED(true_lanes)(missed) << at;
        }
        NAMED(store_sums)(sums, grid, first + vector * LANES, low, high);
    }
    return misses;
}

/* Returns a mask of the values that have the same bits as the one before. */
INLINE uint32_t NAMED(repeats_in_block)(const real *values)
{
    uint32_t repeats = 0;
    for (size_t at = 0; at < BLOCK_LENGTH; at += REAL_LANES) {
        real_bits same =
            (real_bits)((real_bits)load(values + at) == (real_bits)load(values + at - 1));
        repeats |= NAMED(true_lanes)(same) << at;
    }
    return repeats;
}

/* Appends the position of each set bit, and returns the end of the list. */
INLINE uint32_t *NAMED(list_bits)(uint32_t bits, size_t first, uint32_t *list)
{
    for (; bits; bits &= bits - 1)
        *list++ = (uint32_t)first + (uint32_t)__builtin_ctz(bits);
    return list;
}

static void NAMED(quantize_marking)(const void *values, size_t count,
                                    const struct quantizer *quantizer, uint32_t *low,
                                    uint32_t *high, struct stretches *misses)
{
    const struct NAMED(grid) grid = NAMED(spread)(quantizer);
    const unsigned fill_count = quantizer->fill_count;
    reals fills[HAUL_MAX_FILLS];
    for (unsigned fill = 0; fill < fill_count; fill++)
        fills[fill] = NAMED(splat_real)(quantizer->fills[fill]);
    uint32_t *starts = misses->starts;
    uint32_t *ends = misses->ends;
    uint32_t open = 0; /* whether the value before this block missed */
    for (size_t first = 0; first < count; first += BLOCK_LENGTH) {
        uint32_t missed = NAMED(quantize_block)(values, first, &grid, fills, fill_count, low, high);
        if (count - first < BLOCK_LENGTH)
            missed &= (1U << (count - first)) - 1;
        uint32_t follows_miss = missed << 1 | open;
        uint32_t continues =
            missed & follows_miss & NAMED(repeats_in_block)((const real *)values + first);
        starts = NAMED(list_bits)(missed & ~continues, first, starts);
        ends = NAMED(list_bits)(follows_miss & ~continues, first, ends);
        open = missed >> (BLOCK_LENGTH - 1);
    }
    if (open)
        *ends = (uint32_t)count;
    misses->count = (size_t)(starts - misses->starts);
}

INLINE void NAMED(dequantize_vector)(const uint32_t *low, const uint32_t *high, size_t from,
                                     const struct NAMED(grid) * grid, uint8_t *span, size_t at)
{
    real_bits sums[PARTS];
    NAMED(load_sums)(low, high, from + at, grid, sums);
    for (size_t part = 0; part < PARTS; part++)
        store(span + at * sizeof(real) + part * VECTOR_SIZE,
              (words)NAMED(rebuild)(sums[part], grid));
}

static void NAMED(dequantize)(const uint32_t *low, const uint32_t *high,
                              const struct quantizer *quantizer, const struct box *box)
{
    const struct NAMED(grid) grid = NAMED(spread)(quantizer);
    size_t from = 0;
    for (struct spans span = first_span(box); span.left; next_span(&span), from += span.length) {
        size_t last = span.length - LANES;
        NAMED(dequantize_vector)(low, high, from, &grid, span.at, 0);
#pragma GCC unroll 2
        for (size_t at = NAMED(first_aligned)(span.at, sizeof(real)); at < last; at += LANES)
            NAMED(dequantize_vector)(low, high, from, &grid, span.at, at);
        NAMED(dequantize_vector)(low, high, from, &grid, span.at, last);
    }
}

static void NAMED(patch)(void *values, const struct stretches *stretches, const void *patches)
{
    for (size_t index = 0; index < stretches->count; index++) {
        size_t start = stretches->starts[index];
        real_bits pattern = (real_bits){0} + ((const real_word *)patches)[index];
        fill_words((uint32_t *)values + PARTS * start, PARTS * (stretches->ends[index] - start),
                   (words)pattern);
    }
}
