/* An OpenCL device, which opencl_open.c finds and opencl.c drives. */
#ifndef HAUL_GPU_OPENCL_H
#define HAUL_GPU_OPENCL_H

#include "gpu/backend.h"
#include "gpu/opencl_calls.h"

enum {
    OPENCL_CONSTANTS(CONSTANT_AS_ENUMERATOR)
};

struct opencl {
    struct haul_device device;
    struct {
        OPENCL_CALLS(CALL_AS_FIELD)
    } calls;
    opencl_device handle;
    opencl_context context;
    size_t threads;
    unsigned groups_per_multiprocessor;
    bool divides_exactly;
};

extern const struct backend haul_opencl_backend;

#endif
