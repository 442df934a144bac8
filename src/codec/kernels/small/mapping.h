/* Between values and their parts. Included once for each type by values.h.
 *
 * A bundle is LANES values, which fill BUNDLE vectors. */

#include "codec/kernels/small/floating.h"

#define BUNDLE (REAL_BITS / 32)

/* The low 32 bits of each of a bundle's lanes, after a shift to the right. */
INLINE words NAMED(narrowed)(const real_bits bundle[BUNDLE], unsigned shift)
{
#if REAL_BITS == 32
    return bundle[0] >> shift;
#else
    return low_halves_64((longs[2]){bundle[0] >> shift, bundle[1] >> shift});
#endif
}

/* An f32 has only the first of its two words. */
INLINE void NAMED(bundle_of)(words top, words bottom, real_bits bundle[BUNDLE])
{
#if REAL_BITS == 32
    (void)bottom;
    bundle[0] = top;
#else
    join_halves_64(bottom, top, bundle);
#endif
}

INLINE void NAMED(widened)(words value, real_bits bundle[BUNDLE])
{
    NAMED(bundle_of)(BUNDLE == 1 ? value : splat(0), value, bundle);
}

/* The words of a bundle's vector that belong to the values in `mask`. */
INLINE lane_set NAMED(words_of_mask)(uint32_t mask, size_t vector)
{
    return lanes_sharing_bits(splat(mask >> vector * REAL_LANES), splat(1)
                                                                      << lane_numbers() / BUNDLE);
}

struct NAMED(window) {
    reals lowest, highest;
    struct NAMED(validity) validity;
    bool has_exceptions;
};

INLINE struct NAMED(window) NAMED(spread_window)(const struct window *window)
{
    return (struct NAMED(window)){
        NAMED(splat_real)(window->lowest), NAMED(splat_real)(window->highest),
        NAMED(spread_validity)(&window->validity), has_exceptions(&window->validity)};
}

INLINE real_bits NAMED(are_outside)(reals value, const struct NAMED(window) * window)
{
    real_bits outside = ~(real_bits)((value >= window->lowest) & (value <= window->highest));
    return window->has_exceptions ? outside | NAMED(are_invalid)(value, &window->validity)
                                  : outside;
}

/* A mapping and the parts, in registers. */
struct NAMED(mapper) {
    reals offset;
    floats unit, quantum, top;
    struct bit_lanes tails;
    struct floating floating;
    struct NAMED(grid) grid;
    struct NAMED(window) window;
    uint8_t *exceptions;
    unsigned tail_bits;
    bool exact, may_miss, has_exceptions;
};

INLINE struct NAMED(mapper)
    NAMED(open_mapper)(const struct mapping *mapping, const struct parts *parts)
{
    struct grid grid = {.step = mapping->step,
                        .inverse = mapping->floating ? 0 : (real)(1 / mapping->step),
                        .bound = mapping->bound};
    struct quantizer quantizer =
        quantizer_of(&grid, sizeof(real), (struct code_form){sizeof(real), mapping->base});
    float quantum = (float)(1U << parts->scale.quantum_bits);
    return (struct NAMED(mapper)){
        .grid = NAMED(spread)(&quantizer),
        .window = NAMED(spread_window)(&mapping->window),
        .floating = floating_of(mapping, FRACTION_BITS - (REAL_BITS - 32)),
        .offset = NAMED(splat_real)(mapping->offset),
        .unit = splat_float(1 / quantum),
        .quantum = splat_float(quantum),
        .top = splat_float((float)parts->scale.top),
        .tail_bits = mapping->tail_bits,
        .exact = mapping->bound == 0,
        .may_miss = isfinite(mapping->bound),
        .has_exceptions = parts->scale.has_exceptions,
        .tails = open_bits(&parts->tails),
        .exceptions = parts->exceptions,
    };
}

#include "codec/kernels/small/put_together.h"
#include "codec/kernels/small/take_apart.h"

#undef BUNDLE
