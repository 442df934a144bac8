/* The arithmetic of the grid. Included once for each type by values.h. */

struct NAMED(grid) {
    reals step, inverse, bound, magic;
    real_bits window, fixed_bits;
    real_word origin;
};

INLINE struct NAMED(grid) NAMED(spread)(const struct quantizer *quantizer)
{
    return (struct NAMED(grid)){
        .step = NAMED(splat_real)(quantizer->step),
        .inverse = NAMED(splat_real)(quantizer->inverse),
        .bound = NAMED(splat_real)(quantizer->bound),
        .magic = NAMED(splat_real)(quantizer->magic),
        .window = (real_bits){0} + (real_word)quantizer->window,
        .fixed_bits = (real_bits){0} + (real_word)quantizer->fixed_bits,
        .origin = (real_word)quantizer->origin,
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

/* Stores one step's sums as codes: signed offsets from the origin. A code of 8 bytes is
 * 2^32 high + low with `low` signed too, so that `high` is zero on both sides of the origin. */
INLINE void NAMED(store_codes)(const real_bits sums[STEP_VECTORS], const struct NAMED(grid) * grid,
                               struct codes codes, size_t at)
{
    words low[2];
    UNROLLED (half, 2) {
#if REAL_BITS == 32
        low[half] = sums[half];
#else
        const longs *pair = sums + 2 * half;
        low[half] = low_halves_64(pair);
        uint64_t shift = 0x80000000U - grid->origin;
        if (codes.size == 8)
            store(codes.high + at + half * LANES,
                  low_halves_64((longs[2]){(pair[0] + shift) >> 32, (pair[1] + shift) >> 32}));
#endif
        if (codes.size > 2)
            store((uint32_t *)codes.low + at + half * LANES, low[half] - (uint32_t)grid->origin);
    }
    if (codes.size == 2)
        store((uint16_t *)codes.low + at, (words)(low_halves_32(low) - (uint16_t)grid->origin));
}

/* Gives the sums of LANES codes. */
INLINE void NAMED(load_codes)(struct codes codes, size_t at, const struct NAMED(grid) * grid,
                              real_bits sums[STEP_VECTORS / 2])
{
    words low = codes.size == 2 ? load_widened((const int16_t *)codes.low + at)
                                : load((const uint32_t *)codes.low + at);
#if REAL_BITS == 32
    sums[0] = low + grid->origin;
#else
    join_halves_64(low ^ 0x80000000U, codes.size == 8 ? load(codes.high + at) : splat(0), sums);
    UNROLLED (part, 2)
        sums[part] += grid->origin - 0x80000000U;
#endif
}

/* The same codes, with a size that the compiler knows. */
INLINE struct codes NAMED(of_size)(struct codes codes, size_t size)
{
    return (struct codes){size, codes.low, codes.high};
}
