/* Compares reals with limits and with each other. Included once for each type by values.h. */

struct NAMED(interval) {
    reals lowest, highest;
};

INLINE struct NAMED(interval) NAMED(spread_interval)(struct interval interval)
{
    return (struct NAMED(interval)){NAMED(splat_real)(interval.lowest),
                                    NAMED(splat_real)(interval.highest)};
}

INLINE real_bits NAMED(are_within)(reals value, const struct NAMED(interval) * interval)
{
    return (real_bits)(value >= interval->lowest) & (real_bits)(value <= interval->highest);
}

struct NAMED(screen) {
    struct NAMED(interval) allowed, barred[MAX_BARRED];
};

INLINE uint32_t NAMED(screen_block)(real *block, const struct NAMED(screen) * screen,
                                    unsigned barred_count)
{
    uint32_t passed = 0;
    UNROLLED (part, BLOCK_LENGTH / REAL_LANES) {
        reals value = NAMED(load_reals)(block, part * REAL_LANES);
        real_bits passes = NAMED(are_within)(value, &screen->allowed);
        for (unsigned index = 0; index < barred_count; index++)
            passes &= ~NAMED(are_within)(value, &screen->barred[index]);
        store(block + part * REAL_LANES, (words)((real_bits)value & passes));
        passed |= NAMED(nonzero_lanes)(passes) << part * REAL_LANES;
    }
    return ~passed;
}

static size_t NAMED(screen)(void *widened, size_t count, const struct screen *given,
                            uint32_t *failures)
{
    const unsigned barred_count = given->barred_count;
    struct NAMED(screen) screen = {.allowed = NAMED(spread_interval)(given->allowed)};
    for (unsigned index = 0; index < barred_count; index++)
        screen.barred[index] = NAMED(spread_interval)(given->barred[index]);
    memset((real *)widened + count, 0, -count % BLOCK_LENGTH * sizeof(real));
    size_t failed = 0;
    for (size_t first = 0; first < count; first += BLOCK_LENGTH) {
        uint32_t mask = NAMED(screen_block)((real *)widened + first, &screen, barred_count) &
                        present_in_block(first, count);
        failures[first / BLOCK_LENGTH] = mask;
        if (mask)
            failed += (size_t)__builtin_popcount(mask);
    }
    return failed;
}

static void NAMED(confine_all)(void *widened, size_t count, const struct interval *given,
                               bool whole)
{
    const struct NAMED(interval) limits = NAMED(spread_interval)(*given);
    for (size_t at = 0; at < count; at += REAL_LANES) {
        reals value = NAMED(load_reals)(widened, at);
        value = NAMED(choose)((real_bits)(value >= limits.lowest), value, limits.lowest);
        value = NAMED(choose)((real_bits)(value <= limits.highest), value, limits.highest);
        store((real *)widened + at, (words)(whole ? value + ROUNDER - ROUNDER : value));
    }
}

/* Each place in a block has its own sum, so the order of additions is the same for any vector. */
static double NAMED(squared_error)(const void *first, const void *second, size_t count, double unit)
{
    const reals scale = NAMED(splat_real)(1 / unit);
    reals sums[BLOCK_LENGTH / REAL_LANES] = {{0}};
    for (size_t block = 0; block < count; block += BLOCK_LENGTH) {
        UNROLLED (part, BLOCK_LENGTH / REAL_LANES) {
            size_t at = block + part * REAL_LANES;
            reals error = (NAMED(load_reals)(first, at) - NAMED(load_reals)(second, at)) * scale;
            sums[part] += error * error;
        }
    }
    double total = 0;
    for (size_t place = 0; place < BLOCK_LENGTH; place++)
        total += sums[place / REAL_LANES][place % REAL_LANES];
    return total;
}
