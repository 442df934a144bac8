/* What the codec knows of each type. */
#ifndef HAUL_CODEC_TYPES_H
#define HAUL_CODEC_TYPES_H

#include "codec/rules/grid.h"

#include <shorthaul/codec.h>

/* A value is one number, or two if it is complex. */
struct number_type {
    enum haul_type type;    /* of an array of such numbers */
    unsigned fraction_bits; /* 0 for an integer */
    size_t size;
    size_t real_size;       /* of the float or double that it is widened to */
    double spacing;         /* between the numbers next to zero */
    double lowest, highest; /* the ends of its finite numbers, as far as a double can name them */
};

/* From here on, a double cannot tell every integer from the next. */
#define EXACT_INTEGER_LIMIT 0x1p53
/* The most by which a double misses a 64-bit integer. */
#define WIDENING_ERROR 1024

/* `type` must be a type. */
const struct number_type *haul_number_type(enum haul_type type);

static inline const struct number_type *real_type(size_t size)
{
    return haul_number_type(size == sizeof(float) ? HAUL_F32 : HAUL_F64);
}

static inline bool is_integer(const struct number_type *number)
{
    return number->fraction_bits == 0;
}

static inline bool is_long_integer(const struct number_type *number)
{
    return is_integer(number) && number->size == sizeof(uint64_t);
}

/* Whether it is f32 or f64, which the stages take as they are. */
static inline bool is_real(const struct number_type *number)
{
    return !is_integer(number) && number->size == number->real_size;
}

/* The nearest number of the type, or an infinity if `value` is beyond them all. */
double haul_number_nearest(const struct number_type *number, double value);

/* The fills and the valid range of `settings`, as numbers of the type. */
struct validity haul_validity_of(const struct haul_settings *settings,
                                 const struct number_type *number);

#endif
