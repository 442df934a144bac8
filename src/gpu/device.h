/* What modules need of a device beyond the public calls: running their kernels. */
#ifndef HAUL_GPU_DEVICE_H
#define HAUL_GPU_DEVICE_H

#include <shorthaul/gpu.h>

#define HAUL_MAX_KERNEL_ARGUMENTS 8

/* One kernel source, as add_gpu_program in cmake/Gpu.cmake embeds it. */
struct haul_program {
    const char *name;
    const char *opencl_source;
    const void *cuda_image; /* NULL if the build had no nvcc */
};

/* It belongs to its device, which compiles or loads each program once. */
struct haul_kernel;

/* `memory_size` is the bytes of GROUP_MEMORY that each group gets under CUDA. */
enum haul_status haul_device_kernel(struct haul_device *device, const struct haul_program *program,
                                    const char *name, size_t memory_size,
                                    struct haul_kernel **kernel, struct haul_error *error);

/* The stream in use, as haul_device_set_stream takes it. */
void *haul_device_stream(const struct haul_device *device);

/* The most GROUP_MEMORY that a group can have, beside 16 KiB of GROUP_VARIABLEs; 0 under OpenCL. */
size_t haul_device_group_memory(const struct haul_device *device);

/* How many of its groups the device runs at once; at least 1. */
unsigned haul_kernel_capacity(const struct haul_kernel *kernel);

/* Queues `groups` groups of THREADS threads. Every argument is device memory, or NULL. */
enum haul_status haul_kernel_launch(struct haul_kernel *kernel, unsigned groups,
                                    const void *const arguments[], unsigned argument_count,
                                    struct haul_error *error);

/* These queue their work. */
enum haul_status haul_device_clear(struct haul_device *device, void *memory, size_t size,
                                   struct haul_error *error);
enum haul_status haul_device_copy(struct haul_device *device, void *to, const void *from,
                                  size_t size, struct haul_error *error);

/* Fails unless `memory` is this device's, and holds `size` bytes aligned to `alignment`. `what`
 * names it in the message. */
enum haul_status haul_device_check_memory(struct haul_device *device, const void *memory,
                                          size_t size, size_t alignment, const char *what,
                                          struct haul_error *error);

#endif
