#include "codec/carrier/carrier.h"

#include "codec/carrier/base.h"

struct carrier haul_carrier_start(const struct haul_array *array,
                                  const struct haul_settings *settings)
{
    const struct number_type *number = haul_number_type(array->type);
    return (struct carrier){.number = number,
                            .complex_values = number->type != array->type,
                            .swap = array->big_endian,
                            .real_size = number->real_size,
                            .validity = haul_validity_of(settings, number)};
}

static struct interval overlap(struct interval a, struct interval b)
{
    return (struct interval){fmax(a.lowest, b.lowest), fmin(a.highest, b.highest)};
}

static struct interval allowed_interval(const struct carrier *carrier, double base)
{
    const struct validity *validity = &carrier->validity;
    /* A logarithm keeps an octave from the ends of the type, so that rounding stays within it. */
    double share = carrier->map == MAP_LOGARITHM ? 0.5 : 1;
    struct interval allowed = {carrier->number->lowest * share, carrier->number->highest * share};
    if (validity->limited)
        allowed = overlap(allowed, (struct interval){validity->lowest, validity->highest});
    if (carrier->map == MAP_REBASE)
        allowed = overlap((struct interval){allowed.lowest - base, allowed.highest - base},
                          (struct interval){-MAX_OFFSET, MAX_OFFSET});
    /* Every type holds the ends of this empty interval. */
    return allowed.lowest <= allowed.highest ? allowed : (struct interval){1, 0};
}

/* The numbers that could decode to `fill`. Since all of them are exceptions, it does not matter how
 * the stages round. */
static struct interval around_fill(const struct carrier *carrier, double fill, double base)
{
    const double roundings = 1 + 0x1p-20;
    double reach = carrier->reach;
    if (carrier->relative_reach > 0)
        reach = fabs(fill) * carrier->relative_reach / (1 - carrier->relative_reach) * roundings;
    if (is_long_integer(carrier->number) && fabs(fill) >= EXACT_INTEGER_LIMIT)
        reach += WIDENING_ERROR;
    return (struct interval){fill - base - reach, fill - base + reach};
}

/* The numbers that are too small for the map to keep a pointwise bound. */
static void bar_smallest(const struct carrier *carrier, struct screen *screen)
{
    const struct number_type *number = carrier->number;
    if (carrier->relative_reach == 0)
        return;
    double normal = ldexp(number->spacing, (int)number->fraction_bits);
    if (carrier->map == MAP_LOGARITHM) {
        screen->barred[screen->barred_count++] = (struct interval){-2 * normal, 2 * normal};
    } else if (carrier->format.spacing > number->spacing) {
        struct interval subnormal = {number->spacing, normal - number->spacing};
        screen->barred[screen->barred_count++] = subnormal;
        screen->barred[screen->barred_count++] =
            (struct interval){-subnormal.highest, -subnormal.lowest};
    }
}

struct screen haul_carrier_screen(const struct carrier *carrier, double base)
{
    struct screen screen = {.allowed = allowed_interval(carrier, base)};
    bar_smallest(carrier, &screen);
    for (unsigned index = 0; index < carrier->validity.fill_count; index++)
        if (isfinite(carrier->validity.fills[index]))
            screen.barred[screen.barred_count++] =
                around_fill(carrier, carrier->validity.fills[index], base);
    return screen;
}
