/* The primitives of kernel.h, in OpenCL C 1.2; kernel_cuda.h describes them. The runtime defines
 * THREADS, a power of two, to suit the device. */
#ifndef HAUL_GPU_KERNEL_OPENCL_H
#define HAUL_GPU_KERNEL_OPENCL_H

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#define WARP_THREADS (THREADS < 32 ? THREADS : 32)
#define KERNEL(groups) __kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void
#define GLOBAL __global
#define LOCAL __local
#define GROUP_VARIABLE __local
#define GROUP_MEMORY ((GLOBAL uint8_t *)0)

struct exchange {
    uint32_t of_warps[THREADS / WARP_THREADS];
    uint32_t of_threads[THREADS];
};

PORTABLE uint32_t thread_number(void)
{
    return THREADS > 1 ? get_local_id(0) : 0;
}

PORTABLE uint32_t group_number(void)
{
    return get_group_id(0);
}

PORTABLE uint32_t group_count(void)
{
    return get_num_groups(0);
}

/* A lone thread needs none, and PoCL takes many minutes to compile hundreds of nested ones. */
PORTABLE void group_barrier(void)
{
    if (THREADS > 1)
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

/* Returns the values of this thread's warp, which last until the next barrier but one. */
PORTABLE LOCAL const uint32_t *share_with_warp(LOCAL struct exchange *exchange, uint32_t value)
{
    group_barrier();
    exchange->of_threads[thread_number()] = value;
    group_barrier();
    return exchange->of_threads + thread_number() / WARP_THREADS * WARP_THREADS;
}

PORTABLE uint32_t warp_shuffle(LOCAL struct exchange *exchange, uint32_t value, uint32_t lane)
{
    return share_with_warp(exchange, value)[lane % WARP_THREADS];
}

PORTABLE uint32_t warp_ballot(LOCAL struct exchange *exchange, bool vote)
{
    LOCAL const uint32_t *votes = share_with_warp(exchange, vote);
    uint32_t mask = 0;
    for (uint32_t lane = 0; lane < WARP_THREADS; lane++)
        mask |= votes[lane] << lane;
    return mask;
}

PORTABLE uint32_t local_add(LOCAL uint32_t *word, uint32_t value)
{
    return atomic_add(word, value);
}

PORTABLE uint32_t local_or(LOCAL uint32_t *word, uint32_t value)
{
    return atomic_or(word, value);
}

PORTABLE uint32_t global_add(GLOBAL uint32_t *word, uint32_t value)
{
    return atomic_add(word, value);
}

PORTABLE uint32_t global_max(GLOBAL uint32_t *word, uint32_t value)
{
    return atomic_max(word, value);
}

PORTABLE void global_publish(GLOBAL uint64_t *word, uint64_t value)
{
    atom_xchg(word, value);
}

PORTABLE uint64_t global_observe(GLOBAL uint64_t *word)
{
    return atom_add(word, 0);
}

PORTABLE void load_wide(GLOBAL const uint8_t *from, uint32_t words[4])
{
    vstore4(*(GLOBAL const uint4 *)from, 0, words);
}

PORTABLE void store_wide(GLOBAL uint8_t *to, const uint32_t words[4])
{
    *(GLOBAL uint4 *)to = vload4(0, words);
}

PORTABLE uint32_t count_bits(uint32_t word)
{
    return popcount(word);
}

PORTABLE uint32_t leading_zeros(uint32_t word)
{
    return clz(word);
}

PORTABLE uint32_t high_product_32(uint32_t a, uint32_t b)
{
    return mul_hi(a, b);
}

PORTABLE uint64_t high_product_64(uint64_t a, uint64_t b)
{
    return mul_hi(a, b);
}

PORTABLE float float_of_bits(uint32_t bits)
{
    return as_float(bits);
}

PORTABLE uint32_t bits_of_float(float value)
{
    return as_uint(value);
}

PORTABLE double double_of_bits(uint64_t bits)
{
    return as_double(bits);
}

PORTABLE uint64_t bits_of_double(double value)
{
    return as_ulong(value);
}

#endif
