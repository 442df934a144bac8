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

/* Rows have at least a vector, so the last vector overlaps the one before. */
static uint32_t NAMED(measure)(const struct box *box, struct window *given)
{
    const struct NAMED(window) window = NAMED(spread_window)(given);
    const reals nothing = NAMED(splat_real)(-INFINITY);
    reals highest = nothing, negated_lowest = nothing;
    real_bits bits = {0}, any_outside = {0};
    for (struct spans span = first_span(box); span.left; next_span(&span)) {
        size_t ahead = distance_ahead(box);
        for (size_t at = 0; at < span.length; at += REAL_LANES) {
            prefetch_line(span.at, at * sizeof(real) + ahead);
            reals value = NAMED(load_reals)(span.at, smaller(at, span.length - REAL_LANES));
            real_bits outside = NAMED(are_outside)(value, &window);
            highest = NAMED(max)(highest, NAMED(choose)(outside, nothing, value));
            negated_lowest = NAMED(max)(negated_lowest, NAMED(choose)(outside, nothing, -value));
            bits |= (real_bits)value & ~outside;
            any_outside |= outside;
        }
    }
    real_word seen = 0;
    given->holds_all = !NAMED(nonzero_lanes)(any_outside);
    given->lowest = INFINITY;
    given->highest = -INFINITY;
    for (size_t lane = 0; lane < REAL_LANES; lane++) {
        given->lowest = fmin(given->lowest, -negated_lowest[lane]) + 0.0; /* which is never -0 */
        given->highest = fmax(given->highest, highest[lane]) + 0.0;
        seen |= bits[lane];
    }
    return (uint32_t)(seen >> (REAL_BITS - 32));
}

/* A mapping and the parts, in registers. */
struct NAMED(mapper) {
    struct NAMED(grid) grid;
    struct NAMED(window) window;
    struct floating floating;
    reals offset;
    floats unit, quantum, top;
    unsigned tail_bits;
    bool exact, may_miss, has_exceptions;
    struct bit_lanes tails;
    uint8_t *exceptions;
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

/* Gives the codes less the base, and adds to `excepted` the values that they cannot stand for. */
INLINE real_bits NAMED(to_lattice)(const struct NAMED(mapper) * mapper, reals value,
                                   real_bits *excepted)
{
    const struct NAMED(grid) *grid = &mapper->grid;
    real_bits sum = NAMED(round_to_sum)(value - mapper->offset, grid);
    reals rebuilt = NAMED(rebuild)(sum, grid) + mapper->offset;
    if (mapper->may_miss)
        *excepted |= mapper->exact
                         ? (real_bits)rebuilt ^ (real_bits)value
                         : NAMED(misses)(value, sum, rebuilt, grid, &mapper->window.validity);
    return sum - grid->origin;
}

/* `left` counts the values from `from` to the end of the row. Returns the mask of exceptions. */
INLINE uint32_t NAMED(take_bundle_apart)(struct NAMED(mapper) * mapper, bool floating, size_t part,
                                         const uint8_t *from, ptrdiff_t left, float *heads,
                                         uint32_t *low_words)
{
    real_bits values[BUNDLE], codes[BUNDLE], excepted[BUNDLE];
    uint32_t mask = 0, present = first_bits(left);
    for (size_t index = 0; index < BUNDLE; index++) {
        ptrdiff_t size = (left - (ptrdiff_t)(index * REAL_LANES)) * (ptrdiff_t)sizeof(real);
        values[index] = (real_bits)load_within(from + index * VECTOR_SIZE, size);
        excepted[index] = NAMED(are_outside)((reals)values[index], &mapper->window);
        if (!floating)
            codes[index] = NAMED(to_lattice)(mapper, (reals)values[index], &excepted[index]);
        mask |= NAMED(nonzero_lanes)(excepted[index]) << index * REAL_LANES;
    }
    mask &= present;
    lane_set live = lanes_of_bits(present & ~mask);
    struct head_and_tail split = {.width = splat(mapper->tail_bits)};
    if (floating) {
        split = split_floating(&mapper->floating, NAMED(narrowed)(values, REAL_BITS - 32));
    } else {
        split.head = NAMED(narrowed)(codes, mapper->tail_bits);
        split.tail = low_bits(NAMED(narrowed)(codes, 0), split.width);
    }
    store(heads, pick(live, (words)(to_floats(split.head) * mapper->unit), splat(UINT32_MAX)));
    if (floating || mapper->tail_bits > 0)
        put_bits(&mapper->tails, part, keep(live, split.tail), keep(live, split.width));
    if (floating && BUNDLE == 2)
        store_within((uint8_t *)low_words, NAMED(narrowed)(values, 0), 4 * left);
    for (size_t index = BUNDLE; mask && index-- > 0;) {
        words bits = splat(mask >> index * REAL_LANES) >> (lane_numbers() / BUNDLE) & 1;
        mapper->exceptions = put_before(mapper->exceptions, lanes_below(splat(0), bits),
                                        (words)values[index], sizeof(uint32_t));
    }
    return mask;
}

/* It goes backwards, as its streams are written. */
INLINE void NAMED(take_apart_with)(const struct box *box, const struct mapping *mapping,
                                   struct parts *parts, bool floating)
{
    struct NAMED(mapper) mapper = NAMED(open_mapper)(mapping, parts);
    size_t groups = divide_up(box->columns, GROUP), columns = box->columns;
    for (size_t line = box->planes * box->rows; line-- > 0;) {
        const uint8_t *from = line_of(box, line);
        float *heads = row_of(&parts->heads, 0, line);
        uint32_t *low_words = parts->low_words + line * columns;
        for (size_t group = groups; group-- > 0;) {
            uint32_t mask = 0;
            EACH_PART (step) {
                size_t part = PARTS - 1 - step, at = group * GROUP + part * LANES;
                mask = mask << LANES | NAMED(take_bundle_apart)(
                                           &mapper, floating, part, from + at * sizeof(real),
                                           (ptrdiff_t)(columns - at), heads + at, low_words + at);
            }
            parts->heads.mask[line * groups + group] = (uint16_t)mask;
        }
    }
    close_bits(&mapper.tails, &parts->tails);
    parts->exceptions = mapper.exceptions;
}

/* Nothing can be an exception, so nothing is checked. */
static void NAMED(take_heads)(const struct box *box, const struct mapping *mapping,
                              const struct parts *parts)
{
    const struct NAMED(mapper) mapper = NAMED(open_mapper)(mapping, parts);
    size_t columns = box->columns;
    for (size_t line = box->planes * box->rows; line-- > 0;) {
        const uint8_t *from = line_of(box, line);
        float *heads = row_of(&parts->heads, 0, line);
        for (size_t first = 0; first < columns; first += LANES) {
            size_t at = smaller(first, columns - LANES);
            real_bits codes[BUNDLE];
            for (size_t index = 0; index < BUNDLE; index++) {
                reals value = NAMED(load_reals)(from, at + index * REAL_LANES);
                codes[index] =
                    NAMED(round_to_sum)(value - mapper.offset, &mapper.grid) - mapper.grid.origin;
            }
            store(heads + at, (words)(to_floats(NAMED(narrowed)(codes, 0)) * mapper.unit));
        }
    }
}

static void NAMED(take_apart)(const struct box *box, const struct mapping *mapping,
                              struct parts *parts)
{
    if (mapping->floating)
        NAMED(take_apart_with)(box, mapping, parts, true);
    else if (isinf(mapping->bound) && mapping->window.holds_all)
        NAMED(take_heads)(box, mapping, parts);
    else
        NAMED(take_apart_with)(box, mapping, parts, false);
}

INLINE void NAMED(from_lattice)(struct NAMED(mapper) * mapper, words head, lane_set live,
                                size_t part, real_bits values[BUNDLE])
{
    real_bits tails[BUNDLE] = {0};
    if (mapper->tail_bits > 0)
        NAMED(widened)
    (take_bits(&mapper->tails, part, keep(live, splat(mapper->tail_bits))), tails);
    NAMED(widened)(head, values);
    for (size_t index = 0; index < BUNDLE; index++) {
        real_bits sum = (values[index] << mapper->tail_bits | tails[index]) + mapper->grid.origin;
        values[index] = (real_bits)(NAMED(rebuild)(sum, &mapper->grid) + mapper->offset);
    }
}

INLINE void NAMED(put_bundle_together)(struct NAMED(mapper) * mapper, bool floating, size_t part,
                                       const float *heads, const uint32_t *low_words, uint32_t mask,
                                       uint8_t *to, ptrdiff_t left)
{
    uint32_t present = first_bits(left);
    lane_set live = lanes_of_bits(present & ~mask);
    floats scaled = load_floats(heads) * mapper->quantum;
    words head = to_words(min_32(max_32(scaled, splat_float(0)), mapper->top));
    real_bits values[BUNDLE];
    if (floating)
        NAMED(bundle_of)
    (take_floating(&mapper->floating, head, live, &mapper->tails, part),
     BUNDLE == 2 ? load(low_words) : splat(0), values);
    else NAMED(from_lattice)(mapper, head, live, part, values);
    for (size_t index = 0; index < BUNDLE; index++) {
        words value = (words)values[index];
        if (mapper->has_exceptions) {
            words bits = splat(mask >> index * REAL_LANES) >> (lane_numbers() / BUNDLE) & 1;
            lane_set excepted = lanes_below(splat(0), bits);
            value = pick(excepted, expand(excepted, load(mapper->exceptions)), value);
            mapper->exceptions += count_lanes(excepted) * sizeof(uint32_t);
        }
        store_within(to + index * VECTOR_SIZE, value,
                     (left - (ptrdiff_t)(index * REAL_LANES)) * (ptrdiff_t)sizeof(real));
    }
}

INLINE void NAMED(put_together_with)(struct parts *parts, const struct mapping *mapping,
                                     const struct box *box, bool floating)
{
    struct NAMED(mapper) mapper = NAMED(open_mapper)(mapping, parts);
    size_t groups = divide_up(box->columns, GROUP), columns = box->columns;
    for (size_t line = 0; line < box->planes * box->rows; line++) {
        uint8_t *to = line_of(box, line);
        size_t ahead = distance_ahead(box);
        const float *heads = row_of(&parts->heads, 0, line);
        const uint32_t *low_words = parts->low_words + line * columns;
        for (size_t group = 0; group < groups; group++) {
            for (size_t line_of_group = 0; line_of_group < BUNDLE; line_of_group++)
                prefetch_line(to, ahead + (group * BUNDLE + line_of_group) * CACHE_LINE);
            uint32_t mask = mapper.has_exceptions ? parts->heads.mask[line * groups + group] : 0;
            EACH_PART (part) {
                size_t at = group * GROUP + part * LANES;
                NAMED(put_bundle_together)
                (&mapper, floating, part, heads + at, low_words + at, mask >> part * LANES,
                 to + at * sizeof(real), (ptrdiff_t)(columns - at));
            }
        }
    }
    close_bits(&mapper.tails, &parts->tails);
}

static void NAMED(put_together)(struct parts *parts, const struct mapping *mapping,
                                const struct box *box)
{
    if (mapping->floating)
        NAMED(put_together_with)(parts, mapping, box, true);
    else
        NAMED(put_together_with)(parts, mapping, box, false);
}

#undef BUNDLE
