#include "codec/grid.h"

#include "base/bytes.h"

#include <float.h>
#include <math.h>

/* The step and its inverse must both be normal numbers. */
static double smallest_step(size_t value_size)
{
    return value_size == sizeof(float) ? FLT_MIN : DBL_MIN;
}

static double to_type(double value, size_t value_size)
{
    return value_size == sizeof(float) ? (float)value : value;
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
    grid.bound = to_type(bound, value_size);
    if (grid.bound > bound)
        grid.bound = nextafterf((float)grid.bound, 0);
    grid.fill_count = settings->fill_count;
    for (unsigned index = 0; index < grid.fill_count; index++) {
        grid.fills[index] = to_type(settings->fills[index], value_size);
        double code = fabs(grid.fills[index]) * grid.inverse;
        grid.fills_in_reach |= code < 2 * haul_grid_code_limit(value_size, false);
    }
    return grid;
}

bool haul_grid_step_is_valid(double step, size_t value_size)
{
    double smallest = smallest_step(value_size);
    return step >= smallest && step <= 1 / smallest && to_type(step, value_size) == step;
}

bool haul_grid_is_fill(const struct grid *grid, double value)
{
    for (unsigned index = 0; index < grid->fill_count; index++)
        if (value == grid->fills[index])
            return true;
    return false;
}

/* The bits in a code. Narrow f64 codes have 31, so that any two differ by a signed word. */
static unsigned code_bits(size_t value_size, bool wide)
{
    return value_size == sizeof(float) ? FLT_MANT_DIG - 1 : wide ? DBL_MANT_DIG - 1 : 31;
}

double haul_grid_code_limit(size_t value_size, bool wide)
{
    return (double)((uint64_t)1 << (code_bits(value_size, wide) - 1));
}

struct quantizer haul_grid_quantizer(const struct grid *grid, size_t value_size, bool wide,
                                     int64_t base)
{
    /* Every sum in range is a whole number with the exponent of `magic`. For narrow f64 codes,
     * `magic` sits mid-binade so that a sum that is out of range changes the fixed bits too. */
    bool single = value_size == sizeof(float);
    double floor = single ? 0x1p23 : wide ? 0x1p52 : 0x1.8p52;
    double magic = floor + haul_grid_code_limit(value_size, wide);
    float single_magic = (float)magic;
    uint64_t magic_bits = single ? load_integer(&single_magic, sizeof single_magic)
                                 : load_integer(&magic, sizeof magic);
    struct quantizer quantizer = {
        .step = grid->step,
        .inverse = grid->inverse,
        .bound = grid->bound,
        .magic = magic,
        .fixed_bits = ~(uint64_t)0 << code_bits(value_size, wide),
        .origin = magic_bits + (uint64_t)base,
        .fill_count = grid->fills_in_reach || wide ? grid->fill_count : 0,
    };
    memcpy(quantizer.fills, grid->fills, sizeof quantizer.fills);
    return quantizer;
}
