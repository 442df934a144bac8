/* The one device, and its primary context. */
#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MULTIPROCESSORS 2

static struct CUctx_st {
    int references, pushes;
} primary;

bool fault_is(const char *name)
{
    const char *fault = getenv("SHORTHAUL_EMULATOR_FAULT");
    return fault && strcmp(fault, name) == 0;
}

cuda_result verdict(bool valid)
{
    if (primary.pushes == 0)
        return CUDA_ERROR_INVALID_CONTEXT;
    return valid ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

cuda_result cuInit(unsigned flags)
{
    if (fault_is("no-device"))
        return CUDA_ERROR_NO_DEVICE;
    if (fault_is("old-driver"))
        return CUDA_ERROR_SYSTEM_DRIVER_MISMATCH;
    return flags == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

cuda_result cuGetErrorString(cuda_result result, const char **text)
{
    *text = result == CUDA_ERROR_OUT_OF_MEMORY ? "out of memory" : "emulated failure";
    return CUDA_SUCCESS;
}

cuda_result cuDeviceGetCount(int *count)
{
    *count = 1;
    return CUDA_SUCCESS;
}

static cuda_result check_device(int device)
{
    return device == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

cuda_result cuDeviceGet(int *device, int ordinal)
{
    *device = ordinal;
    return check_device(ordinal);
}

cuda_result cuDeviceGetName(char *name, int capacity, int device)
{
    snprintf(name, capacity, "CUDA emulator");
    return check_device(device);
}

cuda_result cuDeviceGetAttribute(int *value, unsigned attribute, int device)
{
    if (attribute == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)
        *value = MULTIPROCESSORS;
    else if (attribute == CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)
        *value = SHARED_MEMORY_LIMIT;
    else
        return CUDA_ERROR_INVALID_VALUE;
    return check_device(device);
}

cuda_result cuDevicePrimaryCtxRetain(cuda_context *context, int device)
{
    primary.references++;
    *context = &primary;
    return check_device(device);
}

cuda_result cuDevicePrimaryCtxRelease_v2(int device)
{
    primary.references--;
    return check_device(device);
}

/* Nothing here nests, so a second push means that a pop is missing. */
cuda_result cuCtxPushCurrent_v2(cuda_context context)
{
    if (context != &primary || primary.references == 0 || primary.pushes > 0)
        return CUDA_ERROR_INVALID_CONTEXT;
    primary.pushes++;
    return CUDA_SUCCESS;
}

cuda_result cuCtxPopCurrent_v2(cuda_context *context)
{
    cuda_result result = verdict(true);
    primary.pushes = 0;
    *context = &primary;
    return result;
}

cuda_result cuStreamSynchronize(cuda_stream stream)
{
    (void)stream;
    return fault_is("failed-kernel") ? CUDA_ERROR_ILLEGAL_ADDRESS : verdict(true);
}
