#include "codec/small/lattice.h"

#include "base/bytes.h"
#include "codec/grid.h"
#include "codec/rounding.h"

#include <float.h>
#include <math.h>

enum {
    MAX_STEPS_IN_GAP = 8, /* between the two nearest values of a census */
    MIN_GAPS = 4,         /* fewer values fit some lattice by chance */
    ROUNDINGS = 2,        /* by which an estimate of the step may be off */
};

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
        misses += point_of(lattice, code, value_size) != value;
    }
    return misses <= census->count / 64;
}

/* Each distance from the first value makes the step precise enough to count those to the next. */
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
        double rounding = ldexp(epsilon_of_size(value_size), ilogb(step));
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

bool haul_lattice_find(const struct census *census, size_t value_size, double least_step,
                       struct lattice *lattice)
{
    double gap = INFINITY;
    size_t gaps = 0;
    for (size_t index = 1; index < census->count; index++) {
        double between = census->values[index] - census->values[index - 1];
        gap = between > 0 ? fmin(gap, between) : gap;
        gaps += between > 0;
    }
    if (gaps < MIN_GAPS)
        return false;
    /* A step near the values' own spacing would fit by chance, and save nothing. */
    double largest = fmax(-census->window.lowest, census->window.highest);
    double finest = fmax(2 * epsilon_of_size(value_size) * largest, fmax(least_step, DBL_MIN));
    if (gap < finest)
        return false;
    bool has_multiples =
        find_multiples(census, value_size, gap, lattice) && lattice->step >= finest;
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
