#include "codec/small/lattice.h"

#include "base/bytes.h"
#include "codec/grid.h"

#include <float.h>
#include <math.h>

enum {
    MAX_STEPS_IN_GAP = 8, /* between the two nearest values of a census */
    ROUNDINGS = 2,        /* by which an estimate of the step may be off */
};

static double epsilon_of(size_t value_size)
{
    return value_size == sizeof(float) ? FLT_EPSILON : DBL_EPSILON;
}

/* Whether the decoder's arithmetic gives nearly every sampled value. Others become exceptions. */
static bool fits(const struct census *census, size_t value_size, struct lattice lattice)
{
    const struct window *window = &census->window;
    double furthest = fmax(window->highest - lattice.offset, lattice.offset - window->lowest);
    if (!haul_grid_step_is_valid(lattice.step, value_size) ||
        furthest / lattice.step >= (double)code_limit(value_size) - 2)
        return false;
    size_t misses = 0;
    for (size_t index = 0; index < census->count && misses <= census->count / 64; index++) {
        double value = census->values[index], code = rint((value - lattice.offset) / lattice.step);
        misses +=
            to_type(to_type(code * lattice.step, value_size) + lattice.offset, value_size) != value;
    }
    return misses <= census->count / 64;
}

/* Each value's distance from the first makes the step precise enough to count the steps to the
 * next.
 */
static double refine(const struct census *census, double step, double furthest)
{
    for (size_t index = 1; index < census->count; index++) {
        double distance = census->values[index] - census->values[0];
        if (distance > 0)
            step = distance / fmax(rint(distance / step), 1);
    }
    return furthest / fmax(rint(furthest / step), 1);
}

static bool find_multiples(const struct census *census, size_t value_size, double gap,
                           struct lattice *lattice)
{
    double furthest = fmax(-census->values[0], census->values[census->count - 1]);
    for (int steps = 1; steps <= MAX_STEPS_IN_GAP; steps++) {
        double step = to_type(refine(census, gap / steps, furthest), value_size);
        double rounding = ldexp(epsilon_of(value_size), ilogb(step));
        for (int off = -ROUNDINGS; off <= ROUNDINGS; off++) {
            *lattice = (struct lattice){step + off * rounding, 0};
            if (fits(census, value_size, *lattice))
                return true;
        }
    }
    return false;
}

/* The most significant bits that any of the values has. */
static int precision_of(const struct census *census)
{
    uint64_t bits = (uint64_t)1 << (DBL_MANT_DIG - 1);
    for (size_t index = 0; index < census->count; index++)
        bits |= load_integer(&census->values[index], sizeof(double));
    return DBL_MANT_DIG - __builtin_ctzll(bits);
}

bool haul_lattice_find(const struct census *census, size_t value_size, struct lattice *lattice)
{
    double gap = INFINITY;
    for (size_t index = 1; index < census->count; index++)
        if (census->values[index] > census->values[index - 1])
            gap = fmin(gap, census->values[index] - census->values[index - 1]);
    if (isinf(gap))
        return false;
    /* A step near the values' own spacing would fit by chance, and save nothing. */
    double largest = fmax(-census->window.lowest, census->window.highest);
    double finest = fmax(2 * epsilon_of(value_size) * largest, DBL_MIN);
    if (gap < finest)
        return false;
    bool has_multiples = find_multiples(census, value_size, gap, lattice);
    finest =
        has_multiples ? lattice->step / 2 : fmax(finest, ldexp(largest, -precision_of(census) - 1));
    for (int exponent = ilogb(1.5 * gap); ldexp(1, exponent) > finest; exponent--) {
        struct lattice binary = {ldexp(1, exponent), census->window.lowest};
        if (fits(census, value_size, binary)) {
            *lattice = binary;
            return true;
        }
    }
    return has_multiples;
}
