/* The grid of multiples to which a bound lets values be rounded, and the forms of its codes. */
#ifndef HAUL_CODEC_RULES_GRID_H
#define HAUL_CODEC_RULES_GRID_H

#include "codec/rules/format.h"

#define MAX_FILLS 4

/* Every double in these structs is exactly a value of the array's type. */

/* Which finite values are data, and which only mark its absence. */
struct validity {
    unsigned fill_count;
    bool limited; /* to the range from `lowest` to `highest` */
    double fills[MAX_FILLS];
    double lowest, highest;
};

struct grid {
    double step; /* 0 if the bound is too tight for any grid */
    double inverse, bound;
    struct validity validity;
};

/* How a tile stores its codes: as offsets from `base`, in 2, 4 or (for f64) 8 bytes.
 * Codes as large as the values cover the whole grid, and smaller ones a window around the base. */
struct code_form {
    size_t size;
    int64_t base; /* even */
};

/* Adding `magic`, a number whose ulp is 1, rounds x / step to a whole code and leaves that code in
 * the low bits of the sum. So one addition replaces a conversion, whose overflow differs between
 * CPUs, and the high bits of the sum show whether the code is in range. */
struct quantizer {
    double step, inverse, bound, magic;
    uint64_t window, fixed_bits; /* a sum in range has those bits of `window` */
    uint64_t origin;             /* the sum that is stored as zero */
    struct validity validity;
};

PORTABLE double to_type(double value, size_t value_size)
{
    return value_size == sizeof(float) ? (float)value : value;
}

PORTABLE bool has_exceptions(const struct validity *validity)
{
    return validity->fill_count > 0 || validity->limited;
}

PORTABLE bool is_valid(const struct validity *validity, double value)
{
    bool valid = !validity->limited || (value >= validity->lowest && value <= validity->highest);
    for (unsigned index = 0; index < MAX_FILLS; index++)
        valid &= index >= validity->fill_count || value != validity->fills[index];
    return valid;
}

/* The grid's codes lie in [-limit, limit): the range of the fraction of a sum. */
PORTABLE int64_t code_limit(size_t value_size)
{
    return (int64_t)1 << (value_size == sizeof(float) ? 22 : 51);
}

PORTABLE int64_t half_window(struct code_form form, size_t value_size)
{
    return form.size == value_size ? code_limit(value_size) : (int64_t)1 << (8 * form.size - 1);
}

PORTABLE int64_t window_centre(struct code_form form, size_t value_size)
{
    return form.size == value_size ? 0 : form.base;
}

PORTABLE bool in_window(struct code_form form, size_t value_size, int64_t code, int64_t slack)
{
    int64_t reach = half_window(form, value_size) + slack;
    return code >= window_centre(form, value_size) - reach &&
           code < window_centre(form, value_size) + reach;
}

/* Whether `form` can hold `code`, and rounds to it as every other form does. */
PORTABLE bool form_holds(struct code_form form, size_t value_size, int64_t code)
{
    int64_t room = code_limit(value_size) - half_window(form, value_size);
    int64_t centre = window_centre(form, value_size);
    return centre >= -room && centre <= room && in_window(form, value_size, code, 0);
}

/* Whether a stream may hold `form`. */
PORTABLE bool form_is_sound(struct code_form form, size_t value_size)
{
    return (form.size == 2 || form.size == 4 || form.size == value_size) &&
           form_holds(form, value_size, form.base);
}

PORTABLE bool nearest_code(const struct grid *grid, size_t value_size, double value, int64_t *code)
{
    const double magic = 0x1.8p52;
    double scaled = to_type(value * grid->inverse, value_size);
    if (!(fabs(scaled) < (double)code_limit(value_size) + 2))
        return false;
    *code = (int64_t)(scaled + magic - magic);
    return true;
}

/* Gives the code nearest to `value`; false if it is not valid or is off the grid. */
PORTABLE bool code_of_value(const struct grid *grid, size_t value_size, double value, int64_t *code)
{
    return is_valid(&grid->validity, value) && nearest_code(grid, value_size, value, code);
}

/* What is left to check of values in the window. Others miss anyway, and none rounds to them. */
PORTABLE struct validity validity_in_window(const struct grid *grid, size_t value_size,
                                            struct code_form form)
{
    const int64_t slack = 2;
    const struct validity *all = &grid->validity;
    struct validity near = *all;
    near.fill_count = 0;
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

/* The kernels' constants. The form must hold its own base. */
PORTABLE struct quantizer quantizer_of(const struct grid *grid, size_t value_size,
                                       struct code_form form)
{
    /* The window's first code has the sum 2^23 (2^52), where the ulp is 1 and the fraction is 0. */
    int64_t reach = half_window(form, value_size);
    int64_t first = window_centre(form, value_size) - reach;
    uint64_t window = value_size == sizeof(float) ? 0x4b000000U : 0x4330000000000000U;
    struct quantizer quantizer = {
        .step = grid->step,
        .inverse = grid->inverse,
        .bound = grid->bound,
        .magic = (double)(2 * code_limit(value_size) - first),
        .window = window,
        .fixed_bits = -(uint64_t)(2 * reach),
        .origin = window + (uint64_t)(form.base - first),
        .validity = validity_in_window(grid, value_size, form),
    };
    return quantizer;
}

/* That of the form which covers the whole grid. */
PORTABLE struct quantizer whole_quantizer(const struct grid *grid, size_t value_size)
{
    struct code_form whole = {value_size, 0};
    return quantizer_of(grid, value_size, whole);
}

#endif
