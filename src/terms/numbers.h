/* Between the bytes of a value and the number that they mean. */
#ifndef HAUL_TERMS_NUMBERS_H
#define HAUL_TERMS_NUMBERS_H

#include "base/bytes.h"
#include "base/integers.h"
#include "codec/types.h"
#include "terms/kinds.h"

#include <float.h>
#include <math.h>

#define MAX_VALUE_SIZE 16

_Static_assert(LDBL_MANT_DIG >= 64, "a long double must hold every 64-bit integer");

INLINE uint64_t load_bits(const void *bytes, size_t size, bool big_endian)
{
    uint64_t bits = load_integer(bytes, size);
    return big_endian ? __builtin_bswap64(bits) >> (64 - 8 * size) : bits;
}

INLINE double double_of_bits(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double half_of_bits(uint64_t bits)
{
    uint64_t exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent == 0    ? (double)fraction * 0x1p-24
                  : exponent == 31 ? (fraction ? NAN : INFINITY)
                                   : (double)((1024 + fraction) << exponent) * 0x1p-25;
    return bits >> 15 ? -size : size;
}

/* Exact for every type. `part` is 0, or 1 for an imaginary part. */
static inline long double load_part(enum haul_type type, bool big_endian, const char *value,
                                    size_t part)
{
    size_t size = haul_type_size(type) / parts_of(type), spare = 64 - 8 * size;
    uint64_t bits = load_bits(value + part * size, size, big_endian);
    switch (kind_of(type)) {
    case KIND_UNSIGNED:
        return bits;
    case KIND_SIGNED:
        return (int64_t)(bits << spare) >> spare;
    case KIND_BFLOAT:
        return float_of_bits(bits << 16);
    default:
        return size == 2   ? half_of_bits(bits)
               : size == 4 ? float_of_bits(bits)
                           : double_of_bits(bits);
    }
}

/* The value that a fill becomes: an infinity if it is beyond the type. */
static inline double round_to_type(enum haul_type type, double number)
{
    return haul_number_nearest(haul_number_type(type), number);
}

#endif
