/* The OpenCL back end. */
#include "gpu/opencl.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_EVENTS 0, NULL, NULL

static struct opencl *opencl_of(struct haul_device *device)
{
    return (struct opencl *)device;
}

/* A buffer of an invalid size is one beyond the device's limit, since none is empty. */
static bool is_out_of_memory(int code)
{
    return code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY ||
           code == CL_INVALID_BUFFER_SIZE;
}

static const char *explain(const struct haul_device *device, int code)
{
    (void)device;
    switch (code) {
    case CL_OUT_OF_RESOURCES:
        return "out of resources";
    case CL_INVALID_VALUE:
        return "invalid argument";
    case CL_INVALID_COMMAND_QUEUE:
        return "invalid queue";
    case CL_INVALID_MEM_OBJECT:
        return "invalid buffer";
    case CL_INVALID_KERNEL_NAME:
        return "no such kernel";
    case CL_INVALID_WORK_GROUP_SIZE:
        return "too many threads in a group; lower SHORTHAUL_OPENCL_THREADS";
    default:
        return is_out_of_memory(code) ? "out of memory" : "the driver refused";
    }
}

/* ---- Memory ---- */

static int allocate(struct haul_device *device, size_t size, void **memory)
{
    struct opencl *opencl = opencl_of(device);
    int code;
    *memory = opencl->calls.create_buffer(opencl->context, CL_MEM_READ_WRITE, size, NULL, &code);
    return code;
}

static void release(struct haul_device *device, void *memory)
{
    opencl_of(device)->calls.release_buffer(memory);
}

static bool measure(struct haul_device *device, const void *memory, size_t *size)
{
    struct opencl *opencl = opencl_of(device);
    opencl_buffer buffer = (opencl_buffer)memory;
    void *context;
    return opencl->calls.buffer_info(buffer, CL_MEM_CONTEXT, sizeof context, &context, NULL) == 0 &&
           context == opencl->context &&
           opencl->calls.buffer_info(buffer, CL_MEM_SIZE, sizeof *size, size, NULL) == 0;
}

static int upload(struct haul_device *device, void *memory, size_t offset, const void *bytes,
                  size_t size)
{
    return opencl_of(device)->calls.write(device->stream, memory, false, offset, size, bytes,
                                          NO_EVENTS);
}

static int download(struct haul_device *device, void *bytes, const void *memory, size_t offset,
                    size_t size)
{
    return opencl_of(device)->calls.read(device->stream, (opencl_buffer)memory, false, offset, size,
                                         bytes, NO_EVENTS);
}

static int clear(struct haul_device *device, void *memory, size_t size)
{
    static const uint8_t zero = 0;
    return opencl_of(device)->calls.fill(device->stream, memory, &zero, 1, 0, size, NO_EVENTS);
}

static int copy(struct haul_device *device, void *to, const void *from, size_t size)
{
    return opencl_of(device)->calls.copy(device->stream, (opencl_buffer)from, to, 0, 0, size,
                                         NO_EVENTS);
}

static int wait_for_stream(struct haul_device *device)
{
    return opencl_of(device)->calls.finish(device->stream);
}

/* ---- Kernels ---- */

static enum haul_status fail_with_log(struct opencl *opencl, opencl_program module,
                                      const char *name, int code, struct haul_error *error)
{
    size_t size = 0;
    opencl->calls.build_info(module, opencl->handle, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        opencl->calls.build_info(module, opencl->handle, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    haul_error_set(error, HAUL_SYSTEM_ERROR,
                   "cannot build the program %s on %s (OpenCL error %d): %s", name,
                   opencl->device.name, code, log ? log : "");
    free(log);
    return HAUL_SYSTEM_ERROR;
}

static void unload_program(struct haul_device *device, void *module)
{
    opencl_of(device)->calls.release_program(module);
}

static enum haul_status load_program(struct haul_device *device, const struct haul_program *program,
                                     void **module, struct haul_error *error)
{
    struct opencl *opencl = opencl_of(device);
    const char *source = program->opencl_source;
    int code;
    *module = opencl->calls.create_program(opencl->context, 1, &source, NULL, &code);
    HAUL_TRY(haul_device_status(device, code, error, "load the program %s", program->name));

    /* Some compilers print their count of warnings, and the library never prints. Oclgrind
     * lacks some of the intrinsics that its own optimiser makes. */
    char options[128];
    snprintf(options, sizeof options, "-cl-std=CL1.2 -w -DTHREADS=%zu%s%s", opencl->threads,
             opencl->divides_exactly ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
             strstr(device->name, "Oclgrind") ? " -cl-opt-disable" : "");
    code = opencl->calls.build_program(*module, 1, &opencl->handle, options, NULL, NULL);
    if (code == 0)
        return HAUL_OK;
    enum haul_status status = fail_with_log(opencl, *module, program->name, code, error);
    unload_program(device, *module);
    return status;
}

static int find_kernel(void *module, struct haul_kernel *kernel)
{
    struct opencl *opencl = opencl_of(kernel->device);
    int code;
    kernel->handle = opencl->calls.create_kernel(module, kernel->name, &code);
    kernel->capacity = opencl->device.multiprocessors * opencl->groups_per_multiprocessor;
    return code;
}

static void release_kernel(struct haul_kernel *kernel)
{
    opencl_of(kernel->device)->calls.release_kernel(kernel->handle);
}

static int launch(struct haul_kernel *kernel, unsigned groups, const void *const arguments[],
                  unsigned argument_count)
{
    struct opencl *opencl = opencl_of(kernel->device);
    for (unsigned i = 0; i < argument_count; i++) {
        int code = opencl->calls.set_argument(kernel->handle, i, sizeof(void *), &arguments[i]);
        if (code != 0)
            return code;
    }
    opencl_queue queue = opencl->device.stream;
    size_t total = groups * opencl->threads;
    /* Without a flush, a driver may hold the work back until someone waits for it. */
    return opencl->calls.launch(queue, kernel->handle, 1, NULL, &total, &opencl->threads, NO_EVENTS)
               ?: opencl->calls.flush(queue);
}

static void close_device(struct haul_device *device)
{
    struct opencl *opencl = opencl_of(device);
    if (device->first_stream)
        opencl->calls.release_queue(device->first_stream);
    if (opencl->context)
        opencl->calls.release_context(opencl->context);
}

const struct backend haul_opencl_backend = {
    .name = "OpenCL",
    .close = close_device,
    .explain = explain,
    .is_out_of_memory = is_out_of_memory,
    .allocate = allocate,
    .release = release,
    .measure = measure,
    .upload = upload,
    .download = download,
    .clear = clear,
    .copy = copy,
    .wait = wait_for_stream,
    .load_program = load_program,
    .unload_program = unload_program,
    .find_kernel = find_kernel,
    .release_kernel = release_kernel,
    .launch = launch,
};
