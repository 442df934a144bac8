#include "preload/layer/device.h"

#include "preload/layer/lock.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

/* From cuda.h, which the build does not need. */
enum {
    CUDA_SUCCESS = 0,
    CUDA_ERROR_INVALID_VALUE = 1,
    CUDA_ERROR_NOT_INITIALIZED = 3,
    CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
    CU_MEMORYTYPE_HOST = 1,
};
typedef int (*attribute_query)(void *value, int attribute, uint64_t address);

/* A process can hold GPU memory only once it has loaded that GPU's runtime. */
struct runtimes {
    unsigned long long objects_loaded; /* the loader's count when these were found */
    attribute_query cuda_query;
    bool has_other; /* HIP or Level Zero, which the layer does not know how to ask */
};

static int count_objects(struct dl_phdr_info *object, size_t size, void *count)
{
    (void)size;
    *(unsigned long long *)count = object->dlpi_adds;
    return 1;
}

static void *loaded_library(const char *name)
{
    for (const struct link_map *object = _r_debug.r_map; object; object = object->l_next)
        if (strncmp(basename(object->l_name), name, strlen(name)) == 0)
            return dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD);
    return NULL;
}

static struct runtimes current_runtimes(void)
{
    static pthread_mutex_t mutex = LOCK_INITIALIZER;
    static struct runtimes known;
    unsigned long long objects_loaded = 0;
    dl_iterate_phdr(count_objects, &objects_loaded);

    lock(&mutex);
    if (objects_loaded != known.objects_loaded) {
        void *cuda = loaded_library("libcuda.so");
        known.objects_loaded = objects_loaded;
        known.cuda_query = cuda ? (attribute_query)dlsym(cuda, "cuPointerGetAttribute") : NULL;
        known.has_other = loaded_library("libamdhip64") || loaded_library("libze_loader");
    }
    struct runtimes runtimes = known;
    unlock(&mutex);
    return runtimes;
}

bool device_may_own(uintptr_t address)
{
    struct runtimes runtimes = current_runtimes();
    if (runtimes.has_other || !runtimes.cuda_query)
        return runtimes.has_other;
    unsigned type = 0;
    int code = runtimes.cuda_query(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address);
    if (code == CUDA_SUCCESS)
        return type != CU_MEMORYTYPE_HOST;
    return code != CUDA_ERROR_INVALID_VALUE && code != CUDA_ERROR_NOT_INITIALIZED;
}
