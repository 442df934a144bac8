/* The primitives of kernel.h, in CUDA. */
#ifndef HAUL_GPU_KERNEL_CUDA_H
#define HAUL_GPU_KERNEL_CUDA_H

#include "gpu/threads.h"

#define THREADS GPU_THREADS
#define WARP_THREADS 32
#define WHOLE_WARP 0xffffffffU

/* `groups` is how many should fit on one multiprocessor, which limits the registers. */
#define KERNEL(groups) extern "C" __global__ __launch_bounds__(THREADS, groups) void

/* What pointers point to: the device's memory, or a group's. */
#define GLOBAL
#define LOCAL
/* Declares a variable of the group, at the top of a kernel. */
#define GROUP_VARIABLE __shared__

/* Fast memory of the size given at launch, which a GLOBAL pointer can reach. OpenCL has none. */
extern __shared__ uint4 group_memory[];
#define GROUP_MEMORY ((uint8_t *)group_memory)

/* The room that warp and group operations need. */
struct exchange {
    uint32_t of_warps[THREADS / WARP_THREADS];
};

PORTABLE uint32_t thread_number(void)
{
    return threadIdx.x;
}

PORTABLE uint32_t group_number(void)
{
    return blockIdx.x;
}

PORTABLE uint32_t group_count(void)
{
    return gridDim.x;
}

/* Orders the group's reads and writes, in both kinds of memory. */
PORTABLE void group_barrier(void)
{
    __syncthreads();
}

/* ---- Warps ---- */

/* The value of thread `lane` of this warp. */
PORTABLE uint32_t warp_shuffle(struct exchange *exchange, uint32_t value, uint32_t lane)
{
    (void)exchange;
    return __shfl_sync(WHOLE_WARP, value, lane);
}

/* Bit i is set if `vote` is, in lane i. */
PORTABLE uint32_t warp_ballot(struct exchange *exchange, bool vote)
{
    (void)exchange;
    return __ballot_sync(WHOLE_WARP, vote);
}

/* ---- Atomic operations. Those that change a word return what it held. ---- */

PORTABLE uint32_t local_add(uint32_t *word, uint32_t value)
{
    return atomicAdd(word, value);
}

PORTABLE uint32_t local_or(uint32_t *word, uint32_t value)
{
    return atomicOr(word, value);
}

PORTABLE uint32_t global_add(uint32_t *word, uint32_t value)
{
    return atomicAdd(word, value);
}

PORTABLE uint32_t global_max(uint32_t *word, uint32_t value)
{
    return atomicMax(word, value);
}

/* These two pass a word between groups, and order nothing else. */
PORTABLE void global_publish(uint64_t *word, uint64_t value)
{
    *(volatile uint64_t *)word = value;
}

PORTABLE uint64_t global_observe(uint64_t *word)
{
    return *(volatile uint64_t *)word;
}

/* ---- Wide accesses, of 16 aligned bytes ---- */

PORTABLE void load_wide(const uint8_t *from, uint32_t words[4])
{
    uint4 wide = *(const uint4 *)from;
    words[0] = wide.x, words[1] = wide.y, words[2] = wide.z, words[3] = wide.w;
}

PORTABLE void store_wide(uint8_t *to, const uint32_t words[4])
{
    *(uint4 *)to = make_uint4(words[0], words[1], words[2], words[3]);
}

/* ---- Bits ---- */

PORTABLE uint32_t count_bits(uint32_t word)
{
    return __popc(word);
}

/* 32 for 0. */
PORTABLE uint32_t leading_zeros(uint32_t word)
{
    return __clz(word);
}

PORTABLE uint32_t high_product_32(uint32_t a, uint32_t b)
{
    return __umulhi(a, b);
}

PORTABLE uint64_t high_product_64(uint64_t a, uint64_t b)
{
    return __umul64hi(a, b);
}

PORTABLE float float_of_bits(uint32_t bits)
{
    return __uint_as_float(bits);
}

PORTABLE uint32_t bits_of_float(float value)
{
    return __float_as_uint(value);
}

PORTABLE double double_of_bits(uint64_t bits)
{
    return __longlong_as_double((int64_t)bits);
}

PORTABLE uint64_t bits_of_double(double value)
{
    return (uint64_t)__double_as_longlong(value);
}

#endif
