/* Compiles only if our declarations of each driver agree with its own header. */
#include "gpu/cuda_calls.h"
#include "gpu/opencl_calls.h"

#define CHECK_CONSTANT(name, value) _Static_assert((name) == (value), #name);
#define CHECK_CALL(field, symbol, result, ...)                                                     \
    _Static_assert(__builtin_types_compatible_p(__typeof__(symbol), result(__VA_ARGS__)), #symbol);

#ifdef HAVE_CUDA_HEADER
#include <cuda.h>
CUDA_CONSTANTS(CHECK_CONSTANT)
CUDA_CALLS(CHECK_CALL)
#endif

#if __has_include(<CL/cl.h>)
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
OPENCL_CONSTANTS(CHECK_CONSTANT)
OPENCL_CALLS(CHECK_CALL)
#endif
