/* What inputs and outputs both do with a file descriptor. */
#ifndef HAUL_IO_DESCRIPTOR_H
#define HAUL_IO_DESCRIPTOR_H

#include "base/error.h"

#include <errno.h>
#include <stddef.h>
#include <string.h>

/* Fails with `name` and the reason in errno. */
#define haul_fail_errno(error, name)                                                               \
    haul_fail(error, HAUL_SYSTEM_ERROR, "%s: %s", name, strerror(errno))

/* Writes all `size` bytes. `name` is for the message. */
enum haul_status haul_descriptor_write(int descriptor, const char *name, const void *bytes,
                                       size_t size, struct haul_error *error);

/* Enlarges a pipe, so that its two ends wake each other less often. Harmless on anything else. */
void haul_descriptor_widen_pipe(int descriptor);

#endif
