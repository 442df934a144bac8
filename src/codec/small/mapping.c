#include "codec/small/mapping.h"

#include "codec/rounding.h"
#include "codec/small/lattice.h"

#include <float.h>
#include <math.h>

enum {
    MAX_HEAD = (1 << HEAD_BITS) - 1,
    MIN_QUANTUM_BITS = 3,
    MAX_QUANTUM_BITS = 20,
    MAX_TAIL_BITS = 31,
    /* The flags of a stored mapping. */
    FLOATING = 1 << 0,
    HAS_EXCEPTIONS = 1 << 1,
};

struct choice {
    size_t value_size;
    double typical;
    struct mapping *mapping;
    struct scale *scale;
};

/* Of the top word of a value. */
static unsigned fraction_bits(size_t value_size)
{
    return value_size == sizeof(float) ? FLT_MANT_DIG - 1 : DBL_MANT_DIG - 1 - 32;
}

static int exponent_bias(size_t value_size)
{
    return (value_size == sizeof(float) ? FLT_MAX_EXP : DBL_MAX_EXP) - 1;
}

static int64_t code_on_lattice(const struct choice *choice, double value)
{
    size_t size = choice->value_size;
    double inverse = to_type(1 / choice->mapping->step, size);
    return (int64_t)rint(to_type(to_type(value - choice->mapping->offset, size) * inverse, size));
}

/* The window's codes are within the type's limit. */
static void use_lattice(const struct choice *choice, struct lattice lattice, double bound)
{
    struct mapping *mapping = choice->mapping;
    mapping->step = lattice.step;
    mapping->offset = lattice.offset;
    mapping->bound = bound;
    mapping->base = code_on_lattice(choice, mapping->window.lowest);
    int64_t top = code_on_lattice(choice, mapping->window.highest) - mapping->base;
    while (top >> mapping->tail_bits > MAX_HEAD)
        mapping->tail_bits++;
    choice->scale->top = (uint32_t)(top >> mapping->tail_bits);
    choice->scale->centre = (uint32_t)((code_on_lattice(choice, choice->typical) - mapping->base) >>
                                       mapping->tail_bits);
}

/* Whether a fill in the window might be a point of the lattice that starts at its low end. */
static bool may_meet_fill(const struct window *window, double step, size_t size)
{
    for (unsigned index = 0; index < window->validity.fill_count; index++) {
        double fill = window->validity.fills[index], below = floor((fill - window->lowest) / step);
        if (fill >= window->lowest && fill <= window->highest &&
            !(point_of((struct lattice){step, window->lowest}, below, size) < fill &&
              point_of((struct lattice){step, window->lowest}, below + 1, size) > fill))
            return true;
    }
    return false;
}

/* Puts values on a lattice far finer than the bound, and spends the rest of the bound on rounding
 * residuals to a quantum of many steps. Predictions then come from anywhere, not only from a grid.
 *
 * With e the type's unit roundoff, a head is within half a step and 3 e range of its value, coding
 * moves it by half a quantum, and rebuilding adds e (range + magnitude). Decoded values stay within
 * the window, so none leaves the valid range. False if all that takes too much of the bound. */
static bool use_fine_lattice(const struct choice *choice, double bound)
{
    struct window *window = &choice->mapping->window;
    size_t size = choice->value_size;
    double roundoff = epsilon_of_size(size) / 2;
    double range = window->highest - window->lowest;
    double magnitude = fmax(-window->lowest, window->highest);
    double spare = bound * (1 - 0x1p-20) - roundoff * (5 * range + magnitude);
    if (spare < 0.9 * bound)
        return false;
    for (unsigned bits = MAX_QUANTUM_BITS; bits >= MIN_QUANTUM_BITS; bits--) {
        double step = down_to_type(spare / (ldexp(0.5, (int)bits) + 0.5), size);
        if (!haul_grid_step_is_valid(step, size) || range / step > MAX_HEAD - 4 ||
            may_meet_fill(window, step, size))
            continue;
        use_lattice(choice, (struct lattice){step, window->lowest}, INFINITY);
        struct scale *scale = choice->scale;
        scale->quantum_bits = bits;
        scale->top -=
            (uint32_t)smaller(scale->top, 2); /* whose value cannot round past the window */
        return true;
    }
    return false;
}

/* As split_floating counts. */
static int64_t count_of_steps(const struct choice *choice, double value)
{
    int exponent = (int)choice->mapping->exponent - exponent_bias(choice->value_size);
    int64_t count = value == 0 ? 0 : (int64_t)ldexp(fabs(value), -exponent) + 1;
    return value < 0 ? -count : count;
}

/* Takes the finest step for which the heads fit. `bits` is the OR of the values' top words. */
static void use_floating(const struct choice *choice, uint32_t bits)
{
    struct mapping *mapping = choice->mapping;
    const struct window *window = &mapping->window;
    unsigned all = fraction_bits(choice->value_size);
    mapping->floating = true;
    mapping->zero_bits = (unsigned)__builtin_ctz(bits | 1U << all);
    int largest = ilogb(fmax(fmax(-window->lowest, window->highest), DBL_MIN));
    int finest = largest + exponent_bias(choice->value_size) - (int)(all - mapping->zero_bits);
    for (mapping->exponent = finest > 1 ? (unsigned)finest : 1;; mapping->exponent++) {
        mapping->base = count_of_steps(choice, window->lowest) - 1; /* since it may be -0 */
        int64_t top = count_of_steps(choice, window->highest) - mapping->base;
        choice->scale->top = (uint32_t)top;
        if (top <= MAX_HEAD)
            break;
    }
    choice->scale->centre = (uint32_t)(count_of_steps(choice, choice->typical) - mapping->base);
}

static void confine_to_grid(struct window *window, const struct grid *grid, size_t value_size)
{
    double reach = fmin((double)(code_limit(value_size) - 4) * grid->step, DBL_MAX);
    window->lowest = fmax(window->lowest, -reach);
    window->highest = fmin(window->highest, reach);
}

/* False if the bound is too tight to be of use. Values that lie on a coarse lattice are cheaper to
 * keep than to round. */
static bool use_bound(const struct choice *choice, const struct census *census,
                      const struct recipe *recipe)
{
    const struct grid *grid = &recipe->grid;
    struct lattice lattice;
    if (!recipe->rewritable &&
        haul_lattice_find(census, choice->value_size, 1.5 * grid->bound, &lattice)) {
        use_lattice(choice, lattice, 0);
        return true;
    }
    if (!recipe->rewritable && use_fine_lattice(choice, grid->bound))
        return true;
    struct window on_grid = census->window;
    confine_to_grid(&on_grid, grid, choice->value_size);
    if (on_grid.lowest != census->window.lowest || on_grid.highest != census->window.highest)
        return false;
    use_lattice(choice, (struct lattice){grid->step, 0}, grid->bound);
    return true;
}

/* `bits` is as for use_floating. */
static void use_exact(const struct choice *choice, struct census *census, uint32_t bits)
{
    struct lattice lattice = {1, census->window.lowest};
    if (census->window.lowest == census->window.highest ||
        haul_lattice_find(census, choice->value_size, 0, &lattice)) {
        use_lattice(choice, lattice, 0);
        return;
    }
    haul_census_except_commonest(census);
    choice->mapping->window = census->window;
    use_floating(choice, bits);
}

bool haul_mapping_choose(const struct workspace *work, const struct recipe *recipe,
                         const struct box *box, struct mapping *mapping, struct scale *scale)
{
    const struct grid *grid = &recipe->grid;
    bool bounded = recipe->stages & STAGE_QUANTIZE;
    struct census census;
    haul_census_take(box, bounded ? grid : &(struct grid){0}, &census);
    if (bounded && recipe->rewritable)
        confine_to_grid(&census.window, grid, box->value_size);
    const struct mapping_kernels *kernels = mapping_kernels(work->kernels, box->value_size);
    uint32_t bits = kernels->measure(box, &census.window);
    const struct window *window = &census.window;
    if (window->lowest > window->highest)
        return false;
    double median = census.count > 0 ? census.values[census.count / 2] : 0;
    struct choice choice = {box->value_size, fmin(fmax(median, window->lowest), window->highest),
                            mapping, scale};
    *mapping = (struct mapping){.window = *window};
    *scale = (struct scale){0};
    if (!bounded || !use_bound(&choice, &census, recipe))
        use_exact(&choice, &census, bits);
    return true;
}

uint8_t *haul_mapping_put(const struct mapping *mapping, const struct scale *scale, uint8_t *out)
{
    unsigned flags =
        (mapping->floating ? FLOATING : 0) | (scale->has_exceptions ? HAS_EXCEPTIONS : 0);
    out = put_integer(put_integer(out, flags, 1), scale->quantum_bits, 1);
    out = put_varint(put_varint(out, scale->top), scale->centre);
    out = put_integer(out, (uint64_t)mapping->base, sizeof mapping->base);
    if (mapping->floating)
        return put_integer(put_integer(out, mapping->exponent, 2), mapping->zero_bits, 1);
    return put_integer(put_double(put_double(out, mapping->step), mapping->offset),
                       mapping->tail_bits, 1);
}

bool haul_mapping_take(struct reader *in, size_t value_size, struct mapping *mapping,
                       struct scale *scale)
{
    uint64_t flags = take_integer(in, 1), quantum_bits = take_integer(in, 1);
    uint64_t top = take_varint(in), centre = take_varint(in);
    *scale = (struct scale){(uint32_t)top, (uint32_t)centre, (unsigned)quantum_bits,
                            flags & HAS_EXCEPTIONS};
    *mapping = (struct mapping){.floating = flags & FLOATING};
    mapping->base = (int64_t)take_integer(in, sizeof mapping->base);
    if (flags > (FLOATING | HAS_EXCEPTIONS) || quantum_bits > MAX_QUANTUM_BITS || top > MAX_HEAD ||
        centre > MAX_HEAD)
        return false;
    if (mapping->floating) {
        mapping->exponent = (unsigned)take_integer(in, 2);
        mapping->zero_bits = (unsigned)take_integer(in, 1);
        return mapping->base == (int32_t)mapping->base &&
               mapping->zero_bits <= fraction_bits(value_size);
    }
    mapping->step = take_double(in);
    mapping->offset = take_double(in);
    mapping->tail_bits = (unsigned)take_integer(in, 1);
    return form_is_sound((struct code_form){value_size, mapping->base}, value_size) &&
           haul_grid_step_is_valid(mapping->step, value_size) && isfinite(mapping->offset) &&
           to_type(mapping->offset, value_size) == mapping->offset &&
           mapping->tail_bits <= MAX_TAIL_BITS;
}
