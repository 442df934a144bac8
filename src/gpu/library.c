#include "gpu/library.h"

#include "base/error.h"

#include <dlfcn.h>
#include <string.h>

enum haul_status haul_library_open(const char *file, const char *const symbols[], void *calls,
                                   struct haul_error *error)
{
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return haul_fail(error, HAUL_UNSUPPORTED, "the GPU's driver is not installed: %s",
                         dlerror());
    for (size_t i = 0; symbols[i]; i++) {
        void *function = dlsym(library, symbols[i]);
        if (!function)
            return haul_fail(error, HAUL_UNSUPPORTED, "%s is too old: it has no %s", file,
                             symbols[i]);
        memcpy((char *)calls + i * sizeof function, &function, sizeof function);
    }
    return HAUL_OK;
}
