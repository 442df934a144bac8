/* The part of CUDA's driver interface that is used, so that building needs no cuda.h.
 * tests/gpu/declarations.c compares it with that header. */
#ifndef HAUL_GPU_CUDA_CALLS_H
#define HAUL_GPU_CUDA_CALLS_H

#include "gpu/library.h"

#include <stddef.h>

typedef unsigned cuda_result;
typedef unsigned long long cuda_address;
typedef struct CUctx_st *cuda_context;
typedef struct CUstream_st *cuda_stream;
typedef struct CUmod_st *cuda_module;
typedef struct CUfunc_st *cuda_function;

/* clang-format off */
#define CUDA_CONSTANTS(CONSTANT) \
    CONSTANT(CUDA_ERROR_OUT_OF_MEMORY, 2) \
    CONSTANT(CUDA_ERROR_NO_DEVICE, 100) \
    CONSTANT(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16) \
    CONSTANT(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97) \
    CONSTANT(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 1) \
    CONSTANT(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8) \
    CONSTANT(CU_POINTER_ATTRIBUTE_IS_MANAGED, 8) \
    CONSTANT(CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, 9) \
    CONSTANT(CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, 11) \
    CONSTANT(CU_POINTER_ATTRIBUTE_RANGE_SIZE, 12)

#define CUDA_CALLS(CALL) \
    CALL(initialize, cuInit, cuda_result, unsigned) \
    CALL(explain, cuGetErrorString, cuda_result, cuda_result, const char **) \
    CALL(count_devices, cuDeviceGetCount, cuda_result, int *) \
    CALL(get_device, cuDeviceGet, cuda_result, int *, int) \
    CALL(device_name, cuDeviceGetName, cuda_result, char *, int, int) \
    CALL(device_attribute, cuDeviceGetAttribute, cuda_result, int *, unsigned, int) \
    CALL(retain_context, cuDevicePrimaryCtxRetain, cuda_result, cuda_context *, int) \
    CALL(release_context, cuDevicePrimaryCtxRelease_v2, cuda_result, int) \
    CALL(push_context, cuCtxPushCurrent_v2, cuda_result, cuda_context) \
    CALL(pop_context, cuCtxPopCurrent_v2, cuda_result, cuda_context *) \
    CALL(allocate, cuMemAlloc_v2, cuda_result, cuda_address *, size_t) \
    CALL(release, cuMemFree_v2, cuda_result, cuda_address) \
    CALL(pointer_attributes, cuPointerGetAttributes, cuda_result, unsigned, unsigned *, void **, \
         cuda_address) \
    CALL(upload, cuMemcpyHtoDAsync_v2, cuda_result, cuda_address, const void *, size_t, \
         cuda_stream) \
    CALL(download, cuMemcpyDtoHAsync_v2, cuda_result, void *, cuda_address, size_t, cuda_stream) \
    CALL(copy, cuMemcpyDtoDAsync_v2, cuda_result, cuda_address, cuda_address, size_t, cuda_stream) \
    CALL(fill, cuMemsetD8Async, cuda_result, cuda_address, unsigned char, size_t, cuda_stream) \
    CALL(wait, cuStreamSynchronize, cuda_result, cuda_stream) \
    CALL(load_module, cuModuleLoadData, cuda_result, cuda_module *, const void *) \
    CALL(unload_module, cuModuleUnload, cuda_result, cuda_module) \
    CALL(get_function, cuModuleGetFunction, cuda_result, cuda_function *, cuda_module, \
         const char *) \
    CALL(function_attribute, cuFuncGetAttribute, cuda_result, int *, unsigned, cuda_function) \
    CALL(set_function_attribute, cuFuncSetAttribute, cuda_result, cuda_function, unsigned, int) \
    CALL(occupancy, cuOccupancyMaxActiveBlocksPerMultiprocessor, cuda_result, int *, \
         cuda_function, int, size_t) \
    CALL(launch, cuLaunchKernel, cuda_result, cuda_function, unsigned, unsigned, unsigned, \
         unsigned, unsigned, unsigned, unsigned, cuda_stream, void **, void **)
/* clang-format on */

#endif
