#include "codec/carrier/choice.h"

#include "codec/grid.h"

#include <float.h>

/* With a bound of this much, a 64-bit integer can afford what widening takes from it. */
#define MIN_BOUND_WITHOUT_BASE 0x1p20
/* With a bound of this much, an integer loses little by a grid that is made for reals. */
#define MIN_BOUND_OFF_GRID 8
/* A looser pointwise bound is tightened to this, which keeps signs. */
#define MAX_POINTWISE_BOUND 0.5
/* Below this, the rounding of a float's logarithm would take over a tenth of the bound. */
#define MIN_BOUND_FOR_FLOAT_LOGARITHM 0x1p-12
/* The numbers of a short format must stay within the codes of a double. */
#define MAX_SHORT_FRACTION_BITS 40
/* Its first normal number, and twice that, must be floats. */
#define MAX_SHORT_SPACING 0x1p100

#define ROOT_HALF_BELOW 0.70710678

/* After a map, exceptions have taken care of fills and the valid range. */
static struct grid plain_grid(double bound, size_t real_size)
{
    return haul_grid_for(bound, real_size, &(struct haul_settings){0});
}

static struct grid unit_grid(size_t real_size)
{
    return plain_grid(0.5, real_size);
}

static void carry_reals(struct carriage *carriage, const struct haul_settings *settings,
                        double bound)
{
    const struct carrier *carrier = carriage->carrier;
    double share = carrier->complex_values ? ROOT_HALF_BELOW : 1;
    carriage->grid = haul_grid_for(bound * share, carrier->real_size, settings);
    carriage->exact = carriage->grid.step == 0;
}

/* An integer is never midway between the multiples of an odd step, so 2 k + 1 keeps within k. */
static void carry_integers(struct carriage *carriage, bool may_leave_grid, double bound)
{
    struct carrier *carrier = carriage->carrier;
    const struct number_type *number = carrier->number;
    double reach = floor(fmin(bound, number->highest - number->lowest));
    bool rebased = is_long_integer(number) && reach < MIN_BOUND_WITHOUT_BASE;
    carrier->map = rebased ? MAP_REBASE : MAP_WIDEN;
    carrier->reach = reach;
    carriage->exact = reach == 0;
    if (is_long_integer(number) && !rebased) {
        carriage->grid = plain_grid(reach - 2 * WIDENING_ERROR, carrier->real_size);
    } else if (may_leave_grid && reach >= MIN_BOUND_OFF_GRID) {
        carriage->grid = plain_grid(reach, carrier->real_size);
    } else {
        double step = 2 * reach + 1;
        carriage->grid = (struct grid){
            .step = step, .inverse = to_type(1 / step, carrier->real_size), .bound = step / 2};
        carriage->on_grid = true;
    }
}

static void carry_shortened(struct carriage *carriage, struct short_format format)
{
    const struct number_type *number = carriage->carrier->number;
    carriage->carrier->map = MAP_SHORTEN;
    carriage->carrier->format = format;
    carriage->grid = unit_grid(number->real_size);
    carriage->on_grid = true;
    carriage->exact =
        format.fraction_bits == number->fraction_bits && format.spacing == number->spacing;
}

/* The type holds the multiples of a power of two, so narrowing adds no error. Where its own numbers
 * lie further apart than that, only they are counted. */
static void carry_halves(struct carriage *carriage, double bound)
{
    const struct number_type *number = carriage->carrier->number;
    bool exact = bound < number->spacing;
    double spacing = exact ? number->spacing : fmin(ldexp(2, ilogb(bound)), MAX_SHORT_SPACING);
    carry_shortened(carriage, (struct short_format){number->fraction_bits, exact, spacing});
    carriage->carrier->reach = exact ? 0 : spacing / 2;
}

/* Rounding to p bits of fraction is within 2^-(p + 1). False if that would change nothing. */
static bool carry_leading_bits(struct carriage *carriage, double bound)
{
    const struct number_type *number = carriage->carrier->number;
    unsigned all = is_integer(number)
                       ? (unsigned)smaller(8 * number->size - 1, MAX_SHORT_FRACTION_BITS)
                       : number->fraction_bits;
    double left = is_long_integer(number) ? bound - 0x1p-52 : bound; /* after widening */
    if (left < ldexp(1, -(int)all))
        return false;
    unsigned kept = (unsigned)(-ilogb(left) - 1);
    double spacing = fmax(number->spacing, ldexp(FLT_MIN, -(int)kept));
    carry_shortened(carriage, (struct short_format){kept, !is_integer(number), spacing});
    carriage->exact = false;
    return true;
}

static double epsilon_of(const struct number_type *real)
{
    return ldexp(1, -(int)real->fraction_bits);
}

/* Moving the logarithm by d changes a real by a factor of at most exp(d / sqrt 2), and
 * ln(1 + b) >= 2 b / (2 + b). False if rounding would leave too little of the bound. */
static bool carry_logarithms(struct carriage *carriage, double bound)
{
    struct carrier *carrier = carriage->carrier;
    const struct number_type *real =
        real_type(bound < MIN_BOUND_FOR_FLOAT_LOGARITHM ? sizeof(double) : carrier->real_size);
    /* Both ways together round the largest logarithm by less than four units in its last place. */
    double noise = 2 * (ilogb(real->highest) + 1) * epsilon_of(real) + epsilon_of(carrier->number);
    double reach = 2 * bound / (2 + bound) * (2 * ROOT_HALF_BELOW) - noise;
    /* With this much left, a decoded real is nearest to its own logarithm again. */
    if (reach < 2 * noise)
        return false;
    carrier->map = MAP_LOGARITHM;
    carrier->real_size = real->size;
    carrier->octaves_per_unit = to_type(2 * reach * (1 - 0x1p-20), sizeof(float));
    carriage->grid = unit_grid(real->size);
    return true;
}

/* A bound on each part of a complex value, relative to that part, is one on its modulus too. */
static bool carry_pointwise(struct carriage *carriage, double bound)
{
    bound = fmin(bound, MAX_POINTWISE_BOUND);
    bool lossy = is_real(carriage->carrier->number) ? carry_logarithms(carriage, bound)
                                                    : carry_leading_bits(carriage, bound);
    carriage->carrier->relative_reach = lossy ? bound : 0;
    return lossy;
}

struct carriage haul_carrier_choose(struct carrier *carrier, const struct haul_settings *settings,
                                    double bound)
{
    struct carriage carriage = {.carrier = carrier};
    if (settings->mode == HAUL_POINTWISE) {
        if (carry_pointwise(&carriage, bound))
            return carriage;
        bound = 0;
    }
    if (is_real(carrier->number))
        carry_reals(&carriage, settings, bound);
    else if (is_integer(carrier->number))
        carry_integers(&carriage, settings->preset == HAUL_SMALL && !settings->rewritable, bound);
    else
        carry_halves(&carriage, bound);
    return carriage;
}
