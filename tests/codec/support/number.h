/* The numbers of every type, worked out apart from the library. */
#ifndef TESTS_CODEC_SUPPORT_NUMBER_H
#define TESTS_CODEC_SUPPORT_NUMBER_H

#include <shorthaul/codec.h>

#define TYPE_COUNT HAUL_U64

static inline bool is_integer_type(enum haul_type type)
{
    return type >= HAUL_I8;
}

/* The numbers in one value. */
static inline size_t part_count(enum haul_type type)
{
    return type == HAUL_C64 || type == HAUL_C128 ? 2 : 1;
}

static inline size_t number_size(enum haul_type type)
{
    return haul_type_size(type) / part_count(type);
}

/* A long double holds every number of every type. */
long double number_of_bits(enum haul_type type, uint64_t bits);

/* Rounds to nearest. Beyond the type, an integer saturates and a float becomes infinite. */
uint64_t bits_of_number(enum haul_type type, long double value);

#endif
