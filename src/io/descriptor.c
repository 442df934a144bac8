#include "io/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

/* The most that Linux grants an ordinary user by default. */
#define PIPE_SIZE (1 << 20)

enum haul_status haul_descriptor_write(int descriptor, const char *name, const void *bytes,
                                       size_t size, struct haul_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, (const char *)bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return haul_fail_errno(error, name);
    }
    return HAUL_OK;
}

void haul_descriptor_widen_pipe(int descriptor)
{
    (void)fcntl(descriptor, F_SETPIPE_SZ, PIPE_SIZE);
}
