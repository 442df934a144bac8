/* A libcuda.so.1 that runs kernels on the CPU, and holds its caller to CUDA's rules. It serves one
 * thread at a time, and does queued work at once.
 *
 * SHORTHAUL_EMULATOR_FAULT makes it fail: no-device, old-driver, out-of-memory, bad-image,
 * failed-launch or failed-kernel. */
#ifndef TESTS_GPU_EMULATOR_DRIVER_H
#define TESTS_GPU_EMULATOR_DRIVER_H

#include "gpu/cuda_calls.h"

#include <stdbool.h>

#define CALL_AS_EXPORT(field, symbol, result, ...) HAUL_API result symbol(__VA_ARGS__);
CUDA_CALLS(CALL_AS_EXPORT)

enum {
    CUDA_SUCCESS = 0,
    CUDA_ERROR_INVALID_VALUE = 1,
    CUDA_ERROR_INVALID_IMAGE = 200,
    CUDA_ERROR_INVALID_CONTEXT = 201,
    CUDA_ERROR_NOT_FOUND = 500,
    CUDA_ERROR_ILLEGAL_ADDRESS = 700,
    CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES = 701,
    CUDA_ERROR_SYSTEM_DRIVER_MISMATCH = 803,
    CUDA_CONSTANTS(CONSTANT_AS_ENUMERATOR)
};

/* That of an H100. */
#define SHARED_MEMORY_LIMIT (227 << 10)

bool fault_is(const char *name);

/* What a call that needs a context returns, given whether its arguments are valid. */
cuda_result verdict(bool valid);

#endif
