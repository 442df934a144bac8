/* Opening and closing devices, and reporting their failures. */
#include "base/error.h"
#include "gpu/backend.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static enum haul_status keep_if_open(enum haul_status status, struct haul_device **device)
{
    if (status == HAUL_OK) {
        haul_device_set_stream(*device, NULL);
    } else {
        haul_device_close(*device);
        *device = NULL;
    }
    return status;
}

enum haul_status haul_device_open(enum haul_backend backend, unsigned number,
                                  struct haul_device **device, struct haul_error *error)
{
    *device = NULL;
    switch (backend) {
    case HAUL_CUDA:
        return keep_if_open(haul_cuda_open(number, device, error), device);
    case HAUL_OPENCL:
        return keep_if_open(haul_opencl_open(number, device, error), device);
    }
    return haul_fail(error, HAUL_BAD_ARGUMENT, "%d is not a GPU back end", (int)backend);
}

enum haul_status haul_device_adopt_queue(void *queue, struct haul_device **device,
                                         struct haul_error *error)
{
    *device = NULL;
    if (!queue)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the OpenCL queue is NULL");
    return keep_if_open(haul_opencl_adopt(queue, device, error), device);
}

void haul_device_close(struct haul_device *device)
{
    if (!device)
        return;
    haul_device_unload_programs(device);
    device->backend->close(device);
    free(device);
}

const char *haul_device_name(const struct haul_device *device)
{
    return device->name;
}

void *haul_device_stream(const struct haul_device *device)
{
    return device->stream;
}

void haul_device_set_stream(struct haul_device *device, void *stream)
{
    device->stream = stream ? stream : device->first_stream;
}

size_t haul_device_group_memory(const struct haul_device *device)
{
    return device->group_memory;
}

enum haul_status haul_device_wait(struct haul_device *device, struct haul_error *error)
{
    return haul_device_status(device, device->backend->wait(device), error,
                              "finish the queued work");
}

enum haul_status haul_device_status(const struct haul_device *device, int code,
                                    struct haul_error *error, const char *format, ...)
{
    if (code == 0)
        return HAUL_OK;
    char action[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(action, sizeof action, format, arguments);
    va_end(arguments);

    const struct backend *backend = device->backend;
    enum haul_status status = backend->is_out_of_memory(code) ? HAUL_NO_MEMORY : HAUL_SYSTEM_ERROR;
    return haul_fail(error, status, "cannot %s on %s: %s (%s error %d)", action,
                     device->name[0] ? device->name : "the device", backend->explain(device, code),
                     backend->name, code);
}
