#include "number.h"

#include "texture.h"

#include <math.h>

enum {
    HALF_SIGN = 0x8000,
};

static bool is_signed(enum haul_type type)
{
    return (type - HAUL_I8) % 2 == 0;
}

struct half_format {
    int fraction_bits, bias;
    unsigned infinity;
};

static struct half_format format_of(enum haul_type type)
{
    return type == HAUL_F16 ? (struct half_format){10, 15, 0x7c00}
                            : (struct half_format){7, 127, 0x7f80};
}

static double half_of_bits(struct half_format format, unsigned bits)
{
    unsigned magnitude = bits % HALF_SIGN, one = 1U << format.fraction_bits;
    int exponent = magnitude < one ? 1 : (int)(magnitude / one);
    double size = ldexp(magnitude < one ? magnitude : one + magnitude % one,
                        exponent - format.bias - format.fraction_bits);
    if (magnitude >= format.infinity)
        size = magnitude == format.infinity ? INFINITY : NAN;
    return bits & HALF_SIGN ? -size : size;
}

static unsigned bits_of_half(struct half_format format, double value)
{
    unsigned sign = signbit(value) ? HALF_SIGN : 0;
    if (!isfinite(value))
        return sign | format.infinity | (isnan(value) ? 1 : 0);
    int exponent = value == 0 ? 1 : (int)fmax(ilogb(value) + format.bias, 1);
    double magnitude = ldexp(exponent - 1, format.fraction_bits) +
                       rint(ldexp(fabs(value), format.bias + format.fraction_bits - exponent));
    return sign | (unsigned)fmin(magnitude, format.infinity);
}

long double number_of_bits(enum haul_type type, uint64_t bits)
{
    size_t size = number_size(type), unused = 64 - 8 * size;
    if (!is_integer_type(type))
        return size == 2 ? half_of_bits(format_of(type), (unsigned)bits)
                         : value_of_bits(bits, size);
    return is_signed(type) ? (long double)((int64_t)(bits << unused) >> unused) : (long double)bits;
}

uint64_t bits_of_number(enum haul_type type, long double value)
{
    size_t size = number_size(type);
    if (!is_integer_type(type))
        return size == 2 ? bits_of_half(format_of(type), (double)value)
                         : bits_of_value((double)value, size);
    uint64_t all = UINT64_MAX >> (64 - 8 * size), highest = is_signed(type) ? all / 2 : all;
    if (value >= highest)
        return highest;
    if (!(value > number_of_bits(type, all - highest)))
        return all - highest;
    return value < 0 ? (uint64_t)(int64_t)rintl(value) & all : (uint64_t)rintl(value);
}
