/* Arithmetic on sizes. */
#ifndef HAUL_BASE_INTEGERS_H
#define HAUL_BASE_INTEGERS_H

#include "base/portable.h"

/* Hot loops are specialised by inlining them with constant arguments. With a sanitizer's checks in
 * every copy, they would take minutes to compile. */
#ifdef HAUL_SANITIZED
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif

PORTABLE size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

PORTABLE size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

PORTABLE size_t divide_up(size_t dividend, size_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/* The bits needed to write `value`: 0 for 0. */
PORTABLE unsigned bit_length(uint32_t value)
{
#ifdef __CUDA_ARCH__
    return 32 - __clz(value);
#elif defined(HAUL_OPENCL_KERNEL)
    return 32 - clz(value);
#else
    return 63 - (unsigned)__builtin_clzl(2 * (uint64_t)value + 1);
#endif
}

#endif
