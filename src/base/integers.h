/* Arithmetic on sizes. */
#ifndef HAUL_BASE_INTEGERS_H
#define HAUL_BASE_INTEGERS_H

#include <stddef.h>
#include <stdint.h>

_Static_assert(sizeof(size_t) == sizeof(uint64_t), "Shorthaul needs a 64-bit host");

/* Hot loops are specialised by inlining them with constant arguments. With a sanitizer's checks in
 * every copy, they would take minutes to compile. */
#ifdef HAUL_SANITIZED
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif

static inline size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t divide_up(size_t dividend, size_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/* The bits needed to write `value`: 0 for 0. */
static inline unsigned bit_length(uint32_t value)
{
    return 63 - (unsigned)__builtin_clzll(2 * (uint64_t)value + 1);
}

#endif
