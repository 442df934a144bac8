/* The part of OpenCL 1.2 that is used, so that building needs no CL/cl.h.
 * tests/gpu/declarations.c compares it with that header. */
#ifndef HAUL_GPU_OPENCL_CALLS_H
#define HAUL_GPU_OPENCL_CALLS_H

#include "gpu/library.h"

#include <stddef.h>
#include <stdint.h>

typedef struct _cl_platform_id *opencl_platform;
typedef struct _cl_device_id *opencl_device;
typedef struct _cl_context *opencl_context;
typedef struct _cl_command_queue *opencl_queue;
typedef struct _cl_mem *opencl_buffer;
typedef struct _cl_program *opencl_program;
typedef struct _cl_kernel *opencl_kernel;
typedef struct _cl_event *opencl_event;

/* How every query ends: what is asked, the room for the answer, the answer, and its size. */
#define OPENCL_QUERY unsigned, size_t, void *, size_t *
/* How every queued call ends: the events that it waits for, and its own. */
#define OPENCL_EVENTS unsigned, const opencl_event *, opencl_event *

/* clang-format off */
#define OPENCL_CONSTANTS(CONSTANT) \
    CONSTANT(CL_MEM_OBJECT_ALLOCATION_FAILURE, -4) \
    CONSTANT(CL_OUT_OF_RESOURCES, -5) \
    CONSTANT(CL_OUT_OF_HOST_MEMORY, -6) \
    CONSTANT(CL_INVALID_VALUE, -30) \
    CONSTANT(CL_INVALID_COMMAND_QUEUE, -36) \
    CONSTANT(CL_INVALID_MEM_OBJECT, -38) \
    CONSTANT(CL_INVALID_KERNEL_NAME, -46) \
    CONSTANT(CL_INVALID_WORK_GROUP_SIZE, -54) \
    CONSTANT(CL_INVALID_BUFFER_SIZE, -61) \
    CONSTANT(CL_DEVICE_TYPE_CPU, 2) \
    CONSTANT(CL_DEVICE_TYPE_GPU, 4) \
    CONSTANT(CL_DEVICE_TYPE_ACCELERATOR, 8) \
    CONSTANT(CL_DEVICE_TYPE, 0x1000) \
    CONSTANT(CL_DEVICE_MAX_COMPUTE_UNITS, 0x1002) \
    CONSTANT(CL_DEVICE_MAX_WORK_GROUP_SIZE, 0x1004) \
    CONSTANT(CL_DEVICE_SINGLE_FP_CONFIG, 0x101B) \
    CONSTANT(CL_DEVICE_NAME, 0x102B) \
    CONSTANT(CL_DEVICE_EXTENSIONS, 0x1030) \
    CONSTANT(CL_FP_DENORM, 1) \
    CONSTANT(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, 128) \
    CONSTANT(CL_QUEUE_CONTEXT, 0x1090) \
    CONSTANT(CL_QUEUE_DEVICE, 0x1091) \
    CONSTANT(CL_QUEUE_PROPERTIES, 0x1093) \
    CONSTANT(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 1) \
    CONSTANT(CL_MEM_READ_WRITE, 1) \
    CONSTANT(CL_MEM_SIZE, 0x1102) \
    CONSTANT(CL_MEM_CONTEXT, 0x1106) \
    CONSTANT(CL_PROGRAM_BUILD_LOG, 0x1183)

#define OPENCL_CALLS(CALL) \
    CALL(get_platforms, clGetPlatformIDs, int, unsigned, opencl_platform *, unsigned *) \
    CALL(get_devices, clGetDeviceIDs, int, opencl_platform, uint64_t, unsigned, opencl_device *, \
         unsigned *) \
    CALL(device_info, clGetDeviceInfo, int, opencl_device, OPENCL_QUERY) \
    CALL(create_context, clCreateContext, opencl_context, const intptr_t *, unsigned, \
         const opencl_device *, void (*)(const char *, const void *, size_t, void *), void *, \
         int *) \
    CALL(retain_context, clRetainContext, int, opencl_context) \
    CALL(release_context, clReleaseContext, int, opencl_context) \
    CALL(create_queue, clCreateCommandQueue, opencl_queue, opencl_context, opencl_device, \
         uint64_t, int *) \
    CALL(queue_info, clGetCommandQueueInfo, int, opencl_queue, OPENCL_QUERY) \
    CALL(retain_queue, clRetainCommandQueue, int, opencl_queue) \
    CALL(release_queue, clReleaseCommandQueue, int, opencl_queue) \
    CALL(flush, clFlush, int, opencl_queue) \
    CALL(finish, clFinish, int, opencl_queue) \
    CALL(create_buffer, clCreateBuffer, opencl_buffer, opencl_context, uint64_t, size_t, void *, \
         int *) \
    CALL(buffer_info, clGetMemObjectInfo, int, opencl_buffer, OPENCL_QUERY) \
    CALL(release_buffer, clReleaseMemObject, int, opencl_buffer) \
    CALL(write, clEnqueueWriteBuffer, int, opencl_queue, opencl_buffer, unsigned, size_t, size_t, \
         const void *, OPENCL_EVENTS) \
    CALL(read, clEnqueueReadBuffer, int, opencl_queue, opencl_buffer, unsigned, size_t, size_t, \
         void *, OPENCL_EVENTS) \
    CALL(fill, clEnqueueFillBuffer, int, opencl_queue, opencl_buffer, const void *, size_t, \
         size_t, size_t, OPENCL_EVENTS) \
    CALL(copy, clEnqueueCopyBuffer, int, opencl_queue, opencl_buffer, opencl_buffer, size_t, \
         size_t, size_t, OPENCL_EVENTS) \
    CALL(create_program, clCreateProgramWithSource, opencl_program, opencl_context, unsigned, \
         const char **, const size_t *, int *) \
    CALL(build_program, clBuildProgram, int, opencl_program, unsigned, const opencl_device *, \
         const char *, void (*)(opencl_program, void *), void *) \
    CALL(build_info, clGetProgramBuildInfo, int, opencl_program, opencl_device, OPENCL_QUERY) \
    CALL(release_program, clReleaseProgram, int, opencl_program) \
    CALL(create_kernel, clCreateKernel, opencl_kernel, opencl_program, const char *, int *) \
    CALL(set_argument, clSetKernelArg, int, opencl_kernel, unsigned, size_t, const void *) \
    CALL(launch, clEnqueueNDRangeKernel, int, opencl_queue, opencl_kernel, unsigned, \
         const size_t *, const size_t *, const size_t *, OPENCL_EVENTS) \
    CALL(release_kernel, clReleaseKernel, int, opencl_kernel)
/* clang-format on */

#endif
