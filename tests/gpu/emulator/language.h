/* What CUDA adds to C++, as far as gpu/kernel_cuda.h uses it. A program follows this header. */
#ifndef TESTS_GPU_EMULATOR_LANGUAGE_H
#define TESTS_GPU_EMULATOR_LANGUAGE_H

#include "group.h"

#include <bit>
#include <math.h>
#include <utility>

#define __CUDACC__
#define __device__
#define __forceinline__ inline
#define __noinline__ __attribute__((noinline))
#define __global__ __attribute__((visibility("default")))
#define __launch_bounds__(...)

struct alignas(16) uint4 {
    uint32_t x, y, z, w;
};

struct dimension {
    unsigned x;
};

#define make_uint4(...) (uint4{__VA_ARGS__})
#define threadIdx (dimension{emulated_place.thread})
#define blockIdx (dimension{emulated_place.group})
#define gridDim (dimension{emulated_place.group_count})
#define __syncthreads emulate_barrier

inline const uint32_t *exchange_in_warp(uint32_t mask, uint32_t value)
{
    if (mask != UINT32_MAX)
        emulate_fault("only operations of a whole warp are emulated");
    return emulate_exchange(value);
}

inline uint32_t __shfl_sync(uint32_t mask, uint32_t value, uint32_t lane)
{
    return exchange_in_warp(mask, value)[lane % EMULATED_WARP_THREADS];
}

inline uint32_t __ballot_sync(uint32_t mask, bool vote)
{
    const uint32_t *votes = exchange_in_warp(mask, vote);
    uint32_t ballot = 0;
    for (uint32_t lane = 0; lane < EMULATED_WARP_THREADS; lane++)
        ballot |= votes[lane] << lane;
    return ballot;
}

/* Nothing interrupts a fiber, so these are atomic as they stand. */

inline uint32_t atomicAdd(uint32_t *word, uint32_t value)
{
    return std::exchange(*word, *word + value);
}

inline uint32_t atomicOr(uint32_t *word, uint32_t value)
{
    return std::exchange(*word, *word | value);
}

inline uint32_t atomicMax(uint32_t *word, uint32_t value)
{
    return std::exchange(*word, *word > value ? *word : value);
}

#define __popc std::popcount<uint32_t>
#define __clz std::countl_zero<uint32_t>
#define __umulhi(a, b) ((uint32_t)((uint64_t)(a) * (b) >> 32))
#define __umul64hi(a, b) ((uint64_t)((unsigned __int128)(a) * (b) >> 64))
#define __uint_as_float std::bit_cast<float, uint32_t>
#define __float_as_uint std::bit_cast<uint32_t, float>
#define __longlong_as_double std::bit_cast<double, int64_t>
#define __double_as_longlong std::bit_cast<int64_t, double>

/* The header's one shared array is the memory that comes with a launch. Every later shared variable
 * is static, since one group runs at a time. */
#include "base/portable.h"
#define __shared__
#include "gpu/kernel_cuda.h"
#undef __shared__
#define __shared__ static
#undef GROUP_MEMORY
#define GROUP_MEMORY ((uint8_t *)emulated_place.memory)

#endif
