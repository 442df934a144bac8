/* What primitives.c and its kernels share. */
#ifndef TESTS_GPU_PRIMITIVES_H
#define TESTS_GPU_PRIMITIVES_H

#include "base/portable.h"

#define VALUE_COUNT 512
/* Changes both halves of a 64-bit word. */
#define BATON_STEP 0x100000001UL

struct shape {
    uint32_t threads, warp_threads, groups;
};

struct collective {
    uint32_t shuffled, ballot, warp_sum, sum_before, maximum, bits;
};

struct totals {
    uint64_t baton;
    uint32_t sum, maximum, bits, tickets;
};

struct arithmetic {
    uint64_t high_64, f64;
    uint32_t set_bits, leading_zeros, high_32, f32;
};

PORTABLE uint64_t widen(uint32_t value)
{
    return (uint64_t)value << 32 | ~value;
}

/* These give other results if the product is fused with the difference, or denormals are lost. */
PORTABLE float float_formula(float x)
{
    return x * 1.1F - x;
}

PORTABLE double double_formula(double x)
{
    return x * 1.1 - x;
}

#endif
