#include "filter/host.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

static const struct {
    const char *name;
    size_t offset;
} symbols[] = {
    {"H5Pget_chunk", offsetof(struct host, get_chunk)},
    {"H5Pget_filter2", offsetof(struct host, get_filter)},
    {"H5Pmodify_filter", offsetof(struct host, modify_filter)},
    {"H5Pfill_value_defined", offsetof(struct host, fill_defined)},
    {"H5Pget_fill_time", offsetof(struct host, get_fill_time)},
    {"H5Pget_fill_value", offsetof(struct host, get_fill)},
    {"H5Tget_class", offsetof(struct host, get_class)},
    {"H5Tget_order", offsetof(struct host, get_order)},
    {"H5Tget_size", offsetof(struct host, get_size)},
    {"H5Tget_precision", offsetof(struct host, get_precision)},
    {"H5Tget_ebias", offsetof(struct host, get_exponent_bias)},
    {"H5Tget_sign", offsetof(struct host, get_sign)},
    {"H5Tget_super", offsetof(struct host, get_base_type)},
    {"H5Tget_nmembers", offsetof(struct host, get_member_count)},
    {"H5Tget_member_name", offsetof(struct host, get_member_name)},
    {"H5Tget_member_offset", offsetof(struct host, get_member_offset)},
    {"H5Tget_member_type", offsetof(struct host, get_member_type)},
    {"H5Tclose", offsetof(struct host, close_type)},
    {"H5free_memory", offsetof(struct host, free_memory)},
    {"H5Epush2", offsetof(struct host, push_error)},
    {"H5E_ERR_CLS_g", offsetof(struct host, error_class)},
    {"H5E_PLINE_g", offsetof(struct host, pipeline_error)},
    {"H5E_CANTFILTER_g", offsetof(struct host, filter_error)},
};

bool haul_host_find(const void *caller, struct host *host)
{
    Dl_info place;
    struct link_map *object;
    if (!dladdr1(caller, &place, (void **)&object, RTLD_DL_LINKMAP))
        return false;
    /* The program itself has an empty name, which dlopen understands. */
    void *library = dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return false;
    /* This function arrived in 1.10, along with identifiers of 64 bits. */
    bool complete = dlsym(library, "H5Dflush") != NULL;
    for (size_t index = 0; index < sizeof symbols / sizeof *symbols; index++) {
        void *address = dlsym(library, symbols[index].name);
        memcpy((char *)host + symbols[index].offset, &address, sizeof address);
        complete &= address != NULL;
    }
    dlclose(library);
    return complete;
}

void haul_host_report(const void *caller, const struct haul_error *error)
{
    struct host host;
    if (haul_host_find(caller, &host))
        host.push_error(0, "shorthaul", "filter", 0, *host.error_class, *host.pipeline_error,
                        *host.filter_error, "shorthaul: %s", error->message);
}
