/* What CUDA and OpenCL each provide. Checks, caching and messages are the same for both, and are
 * not theirs to do. */
#ifndef HAUL_GPU_BACKEND_H
#define HAUL_GPU_BACKEND_H

#include "gpu/device.h"

#include <stdbool.h>

/* The first member of each back end's own device, which is one block from calloc. */
struct haul_device {
    const struct backend *backend;
    char name[256];
    void *first_stream, *stream;
    unsigned multiprocessors;
    size_t group_memory;
    struct loaded_program *programs;
    struct haul_kernel *kernels;
};

struct haul_kernel {
    struct haul_device *device;
    const struct haul_program *program;
    size_t memory_size;
    void *handle;
    unsigned capacity;
    struct haul_kernel *next;
    char name[];
};

/* An `int` result is the driver's own code, of which 0 is success. */
struct backend {
    const char *name;
    /* `device` may be only partly open. */
    void (*close)(struct haul_device *device);
    const char *(*explain)(const struct haul_device *device, int code);
    bool (*is_out_of_memory)(int code);

    int (*allocate)(struct haul_device *device, size_t size, void **memory);
    void (*release)(struct haul_device *device, void *memory);
    /* Gives the bytes from `memory` to the end of its allocation; fails if it is not the device's.
     */
    bool (*measure)(struct haul_device *device, const void *memory, size_t *size);
    bool memory_is_address; /* and not a handle */

    /* No size is 0. */
    int (*upload)(struct haul_device *device, void *memory, size_t offset, const void *bytes,
                  size_t size);
    int (*download)(struct haul_device *device, void *bytes, const void *memory, size_t offset,
                    size_t size);
    int (*clear)(struct haul_device *device, void *memory, size_t size);
    int (*copy)(struct haul_device *device, void *to, const void *from, size_t size);
    int (*wait)(struct haul_device *device);

    enum haul_status (*load_program)(struct haul_device *device, const struct haul_program *program,
                                     void **module, struct haul_error *error);
    void (*unload_program)(struct haul_device *device, void *module);
    /* Sets the kernel's handle and capacity. */
    int (*find_kernel)(void *module, struct haul_kernel *kernel);
    void (*release_kernel)(struct haul_kernel *kernel); /* NULL if its program owns it */
    int (*launch)(struct haul_kernel *kernel, unsigned groups, const void *const arguments[],
                  unsigned argument_count);
};

/* These leave in `*device` what the caller must close, even if they fail. */
enum haul_status haul_cuda_open(unsigned number, struct haul_device **device,
                                struct haul_error *error);
enum haul_status haul_opencl_open(unsigned number, struct haul_device **device,
                                  struct haul_error *error);
enum haul_status haul_opencl_adopt(void *queue, struct haul_device **device,
                                   struct haul_error *error);

/* Turns a driver's code into a status. `format` says what failed, and follows "cannot". */
__attribute__((format(printf, 4, 5))) enum haul_status
haul_device_status(const struct haul_device *device, int code, struct haul_error *error,
                   const char *format, ...);

void haul_device_unload_programs(struct haul_device *device);

#endif
