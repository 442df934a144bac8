#include "codec/grid.h"

#include "base/bytes.h"
#include "codec/rounding.h"
#include "codec/types.h"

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
    grid.validity = haul_validity_of(settings, real_type(value_size));
    return grid;
}

bool haul_grid_step_is_valid(double step, size_t value_size)
{
    double smallest = smallest_step(value_size);
    return step >= smallest && step <= 1 / smallest && to_type(step, value_size) == step;
}

bool haul_grid_reaches(double bound, size_t value_size, double value)
{
    return fabs(value) < 4 * bound * (double)code_limit(value_size);
}
