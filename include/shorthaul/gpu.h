/* GPUs, through CUDA or OpenCL. Their libraries are opened when a device is, so a program that
 * never asks for one needs neither.
 *
 * Device memory is a `void *` that holds a CUDA device pointer or a cl_mem. A stream is a `void *`
 * that holds a CUstream (which is a cudaStream_t) or an in-order cl_command_queue. */
#ifndef SHORTHAUL_GPU_H
#define SHORTHAUL_GPU_H

#include <shorthaul/base.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum haul_backend {
    HAUL_CUDA = 1,
    HAUL_OPENCL,
};

/* A device and the stream on which its work is queued. It serves one thread at a time. */
struct haul_device;

/* With CUDA this uses the device's primary context, as the CUDA runtime does, and the default
 * stream. OpenCL devices are numbered across platforms, GPUs first. */
HAUL_API enum haul_status haul_device_open(enum haul_backend backend, unsigned number,
                                           struct haul_device **device, struct haul_error *error);

/* Opens the OpenCL device and context of the caller's queue, and works on that queue. */
HAUL_API enum haul_status haul_device_adopt_queue(void *queue, struct haul_device **device,
                                                  struct haul_error *error);
HAUL_API void haul_device_close(struct haul_device *device);

HAUL_API const char *haul_device_name(const struct haul_device *device);

/* Queues later work on the caller's stream, which must belong to the device's context. NULL returns
 * to the stream that the device was opened with. */
HAUL_API void haul_device_set_stream(struct haul_device *device, void *stream);

/* A size of 0 is allowed. */
HAUL_API enum haul_status haul_device_allocate(struct haul_device *device, size_t size,
                                               void **memory, struct haul_error *error);
HAUL_API void haul_device_free(struct haul_device *device, void *memory);

/* These queue a copy. The host's bytes must stay in place until haul_device_wait returns. */
HAUL_API enum haul_status haul_device_upload(struct haul_device *device, void *memory,
                                             size_t offset, const void *bytes, size_t size,
                                             struct haul_error *error);
HAUL_API enum haul_status haul_device_download(struct haul_device *device, void *bytes,
                                               const void *memory, size_t offset, size_t size,
                                               struct haul_error *error);

/* Waits for all that is queued on the stream. */
HAUL_API enum haul_status haul_device_wait(struct haul_device *device, struct haul_error *error);

#ifdef __cplusplus
}
#endif

#endif
