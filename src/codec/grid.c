#include "codec/grid.h"

#include "base/bytes.h"
#include "codec/rounding.h"

#include <float.h>
#include <math.h>

/* The step and its inverse must both be normal numbers. */
static double smallest_step(size_t value_size)
{
    return value_size == sizeof(float) ? FLT_MIN : DBL_MIN;
}

/* A step of exactly twice the bound would let rounding push values just past it. This one is about
 * 1% shorter and has 8 significant bits, which costs 0.02 bits a value, and no value misses while
 * codes stay below 2^15. A power of two needs no margin, since all its arithmetic is exact. */
static double step_for(double bound)
{
    const uint64_t fraction = ((uint64_t)1 << (DBL_MANT_DIG - 1)) - 1;
    double step = 2 * bound;
    if ((load_integer(&step, sizeof step) & fraction) == 0)
        return step;
    step *= 1 - 0x1p-7;
    uint64_t bits = load_integer(&step, sizeof step) & ~(fraction >> 7);
    memcpy(&step, &bits, sizeof step);
    return step;
}

struct grid haul_grid_for(double bound, size_t value_size, const struct haul_settings *settings)
{
    struct grid grid = {0};
    double largest_bound = 0.5 / smallest_step(value_size);
    bound = bound < largest_bound ? bound : largest_bound;
    double step = step_for(bound);
    if (step < smallest_step(value_size))
        return grid;
    grid.step = step;
    grid.inverse = to_type(1 / step, value_size);
    grid.bound = down_to_type(bound, value_size);
    grid.validity = haul_validity_of(settings, value_size);
    return grid;
}

bool haul_grid_step_is_valid(double step, size_t value_size)
{
    double smallest = smallest_step(value_size);
    return step >= smallest && step <= 1 / smallest && to_type(step, value_size) == step;
}

/* The grid's codes lie in [-limit, limit): the range of the fraction of a sum. */
static int64_t code_limit(size_t value_size)
{
    return (int64_t)1 << ((value_size == sizeof(float) ? FLT_MANT_DIG : DBL_MANT_DIG) - 2);
}

bool haul_grid_reaches(double bound, size_t value_size, double value)
{
    return fabs(value) < 4 * bound * (double)code_limit(value_size);
}

static int64_t half_window(struct code_form form, size_t value_size)
{
    return form.size == value_size ? code_limit(value_size) : (int64_t)1 << (8 * form.size - 1);
}

static int64_t window_centre(struct code_form form, size_t value_size)
{
    return form.size == value_size ? 0 : form.base;
}

static bool in_window(struct code_form form, size_t value_size, int64_t code, int64_t slack)
{
    int64_t reach = half_window(form, value_size) + slack;
    return code >= window_centre(form, value_size) - reach &&
           code < window_centre(form, value_size) + reach;
}

bool haul_grid_form_holds(struct code_form form, size_t value_size, int64_t code)
{
    int64_t room = code_limit(value_size) - half_window(form, value_size);
    int64_t centre = window_centre(form, value_size);
    return centre >= -room && centre <= room && in_window(form, value_size, code, 0);
}

static bool nearest_code(const struct grid *grid, size_t value_size, double value, int64_t *code)
{
    const double magic = 0x1.8p52;
    double scaled = to_type(value * grid->inverse, value_size);
    if (!(fabs(scaled) < (double)code_limit(value_size) + 2))
        return false;
    *code = (int64_t)(scaled + magic - magic);
    return true;
}

bool haul_grid_code(const struct grid *grid, size_t value_size, double value, int64_t *code)
{
    return haul_validity_admits(&grid->validity, value) &&
           nearest_code(grid, value_size, value, code);
}

/* What is left to check of values in the window. Others miss anyway, and none rounds to them. */
static struct validity validity_in_window(const struct grid *grid, size_t value_size,
                                          struct code_form form)
{
    const int64_t slack = 2;
    const struct validity *all = &grid->validity;
    struct validity near = {.lowest = all->lowest, .highest = all->highest};
    for (unsigned index = 0; index < all->fill_count; index++) {
        int64_t code;
        if (nearest_code(grid, value_size, all->fills[index], &code) &&
            in_window(form, value_size, code, slack))
            near.fills[near.fill_count++] = all->fills[index];
    }
    int64_t centre = window_centre(form, value_size);
    int64_t reach = half_window(form, value_size) + slack;
    near.limited = all->limited && ((double)(centre - reach) * grid->step <= all->lowest ||
                                    (double)(centre + reach) * grid->step >= all->highest);
    return near;
}

struct quantizer haul_grid_quantizer(const struct grid *grid, size_t value_size,
                                     struct code_form form)
{
    /* The window's first code has the sum 2^23 (2^52), where the ulp is 1 and the fraction is 0. */
    bool single = value_size == sizeof(float);
    int64_t half = half_window(form, value_size);
    int64_t first = window_centre(form, value_size) - half;
    uint64_t window = single ? 0x4b000000U : 0x4330000000000000U;
    return (struct quantizer){
        .step = grid->step,
        .inverse = grid->inverse,
        .bound = grid->bound,
        .magic = (double)(2 * code_limit(value_size) - first),
        .window = window,
        .fixed_bits = -(uint64_t)(2 * half),
        .origin = window + (uint64_t)(form.base - first),
        .validity = validity_in_window(grid, value_size, form),
    };
}
