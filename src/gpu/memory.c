/* Device memory, and copies to, from and within it. */
#include "base/error.h"
#include "gpu/backend.h"

#include <stdint.h>

enum haul_status haul_device_allocate(struct haul_device *device, size_t size, void **memory,
                                      struct haul_error *error)
{
    *memory = NULL;
    /* Neither driver allocates 0 bytes. */
    int code = device->backend->allocate(device, size > 0 ? size : 1, memory);
    return haul_device_status(device, code, error, "allocate %zu bytes", size);
}

void haul_device_free(struct haul_device *device, void *memory)
{
    if (memory)
        device->backend->release(device, memory);
}

enum haul_status haul_device_upload(struct haul_device *device, void *memory, size_t offset,
                                    const void *bytes, size_t size, struct haul_error *error)
{
    int code = size > 0 ? device->backend->upload(device, memory, offset, bytes, size) : 0;
    return haul_device_status(device, code, error, "upload %zu bytes", size);
}

enum haul_status haul_device_download(struct haul_device *device, void *bytes, const void *memory,
                                      size_t offset, size_t size, struct haul_error *error)
{
    int code = size > 0 ? device->backend->download(device, bytes, memory, offset, size) : 0;
    return haul_device_status(device, code, error, "download %zu bytes", size);
}

enum haul_status haul_device_clear(struct haul_device *device, void *memory, size_t size,
                                   struct haul_error *error)
{
    int code = size > 0 ? device->backend->clear(device, memory, size) : 0;
    return haul_device_status(device, code, error, "clear %zu bytes", size);
}

enum haul_status haul_device_copy(struct haul_device *device, void *to, const void *from,
                                  size_t size, struct haul_error *error)
{
    int code = size > 0 ? device->backend->copy(device, to, from, size) : 0;
    return haul_device_status(device, code, error, "copy %zu bytes", size);
}

enum haul_status haul_device_check_memory(struct haul_device *device, const void *memory,
                                          size_t size, size_t alignment, const char *what,
                                          struct haul_error *error)
{
    /* Array libraries give an empty array no memory at all. */
    if (size == 0)
        return HAUL_OK;
    size_t available;
    if (!memory || !device->backend->measure(device, memory, &available))
        return haul_fail(error, HAUL_BAD_ARGUMENT, "%s: not in the memory of %s", what,
                         device->name);
    if (available < size)
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "%s: %zu bytes are needed, but the device memory ends after %zu", what,
                         size, available);
    if (device->backend->memory_is_address && alignment > 1 && (uintptr_t)memory % alignment != 0)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "%s: not aligned to %zu bytes", what, alignment);
    return HAUL_OK;
}
