#include "preload/front/binding.h"

#include "preload/front/witness.h"
#include "preload/process.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

struct front front;

struct abi {
    const char *name;         /* as MPI_Get_library_version gives it */
    const char *file_version; /* tells this ABI from others of the same maker */
    const char *layer;
    const char *package;
};

static const struct abi abis[] = {
    {"Open MPI", ".so.40", "openmpi.so", "libopenmpi-dev"},
    {"MPICH", ".so.12", "mpich.so", "libmpich-dev"},
};

static const char *file_of(const void *address)
{
    Dl_info info;
    return address && dladdr(address, &info) ? info.dli_fname : NULL;
}

/* The file, other than this one, that defines `symbol`. RTLD_NEXT would miss a library opened
 * with RTLD_LOCAL, as Python opens its modules. */
static const char *find_definer(const char *symbol)
{
    for (const struct link_map *object = _r_debug.r_map; object; object = object->l_next) {
        void *handle = dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD);
        if (!handle)
            continue;
        const char *file = file_of(dlsym(handle, symbol));
        dlclose(handle);
        if (file && strcmp(file, file_of(abis)) != 0)
            return file;
    }
    return NULL;
}

void *binding_library_of(const char *symbol)
{
    const char *file = find_definer(symbol);
    return file ? dlopen(file, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}

/* The serial stand-ins for MPI that some packages ship have no PMPI_ names. */
static any_function find_call(void *library, const char *profiling_name)
{
    void *function = dlsym(library, profiling_name);
    return (any_function)(function ? function : dlsym(library, profiling_name + 1));
}

static const struct abi *identify(void *library, const char *file)
{
    static char version[1 << 14]; /* twice the largest MPI_MAX_LIBRARY_VERSION_STRING */
    int (*get_version)(char *, int *) = dlsym(library, "MPI_Get_library_version");
    int length;
    char path[PATH_MAX];
    if (!get_version || get_version(version, &length) != 0 || !realpath(file, path))
        return NULL;
    for (const struct abi *abi = abis; abi < abis + sizeof abis / sizeof *abis; abi++)
        if (strncmp(version, abi->name, strlen(abi->name)) == 0 && strstr(path, abi->file_version))
            return abi;
    return NULL;
}

static void load_layer(const struct abi *abi)
{
    const char *own_file = file_of(abis);
    int folder_length = (int)(basename(own_file) - own_file);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s", folder_length, own_file, abi->layer);
    if (access(path, F_OK) != 0) {
        notice("this build has no layer for %s, so the program runs without one; "
               "install %s and build Shorthaul again",
               abi->name, abi->package);
        return;
    }
    void *layer = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    __typeof__(&haul_layer_attach) attach = layer ? dlsym(layer, "haul_layer_attach") : NULL;
    if (attach)
        attach(&front);
    else
        notice("the layer does not fit this %s, so the program runs without it: %s", abi->name,
               dlerror());
}

void binding_make(void)
{
    witness_dismiss();
    const char *file = find_definer("PMPI_Init");
    if (!file)
        file = find_definer("MPI_Init");
    /* A layer links no MPI, so that it serves any file of its ABI: it finds this one globally. */
    void *library = file ? dlopen(file, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL) : NULL;
    if (!library)
        return;

#define FIND_CALL(name, arity) front.real.name = find_call(library, "PMPI_" #name);
    ALL_CALLS(FIND_CALL)
    front.route = front.real;

    const struct abi *abi = identify(library, file);
    if (abi)
        load_layer(abi);
    else
        notice("%s is an unknown MPI, so the program runs without the layer; "
               "Open MPI and MPICH are supported",
               file);
}
