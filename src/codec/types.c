#include "codec/types.h"

#include <float.h>

#define F16_MAX 65504.0
#define BF16_MAX 0x1.fep127

static const struct number_type numbers[] = {
    [HAUL_F32] = {HAUL_F32, FLT_MANT_DIG - 1, 4, 4, FLT_TRUE_MIN, -FLT_MAX, FLT_MAX},
    [HAUL_F64] = {HAUL_F64, DBL_MANT_DIG - 1, 8, 8, DBL_TRUE_MIN, -DBL_MAX, DBL_MAX},
    [HAUL_F16] = {HAUL_F16, 10, 2, 4, 0x1p-24, -F16_MAX, F16_MAX},
    [HAUL_BF16] = {HAUL_BF16, 7, 2, 4, 0x1p-133, -BF16_MAX, BF16_MAX},
    [HAUL_I8] = {HAUL_I8, 0, 1, 4, 1, INT8_MIN, INT8_MAX},
    [HAUL_U8] = {HAUL_U8, 0, 1, 4, 1, 0, UINT8_MAX},
    [HAUL_I16] = {HAUL_I16, 0, 2, 4, 1, INT16_MIN, INT16_MAX},
    [HAUL_U16] = {HAUL_U16, 0, 2, 4, 1, 0, UINT16_MAX},
    [HAUL_I32] = {HAUL_I32, 0, 4, 8, 1, INT32_MIN, INT32_MAX},
    [HAUL_U32] = {HAUL_U32, 0, 4, 8, 1, 0, UINT32_MAX},
    [HAUL_I64] = {HAUL_I64, 0, 8, 8, 1, -0x1p63, 0x1p63 - 0x1p10},
    [HAUL_U64] = {HAUL_U64, 0, 8, 8, 1, 0, 0x1p64 - 0x1p11},
};

const struct number_type *haul_number_type(enum haul_type type)
{
    return &numbers[type == HAUL_C64 ? HAUL_F32 : type == HAUL_C128 ? HAUL_F64 : type];
}

/* Rounds with `whole` to the type's precision, but not to its range. */
static double round_with(double (*whole)(double), const struct number_type *number, double value)
{
    if (!isfinite(value) || value == 0)
        return value;
    double spacing = number->spacing;
    if (!is_integer(number))
        spacing = fmax(spacing, ldexp(1, ilogb(value) - (int)number->fraction_bits));
    return whole(value / spacing) * spacing;
}

double haul_number_nearest(const struct number_type *number, double value)
{
    double nearest = round_with(rint, number, value);
    /* The largest 64-bit integers reach a double as the power of two above them. */
    double highest = is_integer(number) ? nextafter(number->highest, INFINITY) : number->highest;
    return nearest > highest ? INFINITY : nearest < number->lowest ? -INFINITY : nearest;
}

/* Integers on both sides of a large end are widened to the same double, so that is left out. */
static double upper_end(const struct number_type *number, double value)
{
    if (is_long_integer(number) && isfinite(value) && fabs(value) >= EXACT_INTEGER_LIMIT)
        return nextafter(value, -INFINITY);
    double end = round_with(floor, number, value);
    return is_integer(number) || isinf(value) ? end
           : end < number->lowest             ? -INFINITY
                                              : fmin(end, number->highest);
}

_Static_assert(MAX_FILLS == HAUL_MAX_FILLS, "the rules cannot include the public header");

struct validity haul_validity_of(const struct haul_settings *settings,
                                 const struct number_type *number)
{
    if (settings->fill_count == 0 && !settings->has_valid_range)
        return (struct validity){0};
    struct validity validity = {.fill_count = settings->fill_count,
                                .limited = settings->has_valid_range};
    for (unsigned index = 0; index < validity.fill_count; index++)
        validity.fills[index] = haul_number_nearest(number, settings->fills[index]);
    /* Rounded inwards, the range suits readers that round its ends and those that do not. */
    if (validity.limited) {
        validity.lowest = -upper_end(number, -settings->valid_min);
        validity.highest = upper_end(number, settings->valid_max);
    }
    return validity;
}
