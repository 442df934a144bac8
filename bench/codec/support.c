#include "support.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_LINE 64

void check(enum haul_status status, const struct haul_error *error)
{
    if (status != HAUL_OK)
        errx(EXIT_FAILURE, "%s", error->message);
}

void *allocate(size_t size)
{
    void *memory;
    if (posix_memalign(&memory, CACHE_LINE, size) != 0)
        errx(EXIT_FAILURE, "no memory for %zu bytes", size);
    return memset(memory, 0xff, size);
}
