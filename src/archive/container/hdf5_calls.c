#include "archive/container/hdf5_calls.h"

#include "base/error.h"
#include "filter/type.h"

#include <shorthaul/hdf5.h>

#include <netcdf.h>
#include <stdio.h>
#include <string.h>

/* Global, as HDF5's handler is. Empty until a call fails. */
static char cause[HAUL_MESSAGE_CAPACITY / 2];

/* HDF5 as the filter sees it, so that the two agree on every type. */
static struct host host;
static bool has_host;

/* The innermost entry is the most exact, unless it is only a step in the search for a plugin. */
static herr_t take_entry(unsigned depth, const H5E_error2_t *entry, void *context)
{
    (void)depth, (void)context;
    static const char system_reason[] = "error message = '";
    if (cause[0] || !entry->desc || entry->maj_num == H5E_PLUGIN)
        return 0;
    const char *reason = strstr(entry->desc, system_reason);
    reason = reason ? reason + strlen(system_reason) : NULL;
    snprintf(cause, sizeof cause, "%.*s",
             reason ? (int)strcspn(reason, "'") : (int)sizeof cause - 1,
             reason ? reason : entry->desc);
    return 0;
}

static herr_t remember_failure(hid_t stack, void *context)
{
    H5Ewalk2(stack, H5E_WALK_UPWARD, take_entry, context);
    if (!cause[0])
        snprintf(cause, sizeof cause, "HDF5 gives no reason");
    return 0;
}

void haul_hdf5_start(void)
{
    H5dont_atexit(); /* its clean-up crashes on a file that could not be written */
    nc_initialize(); /* which would later replace the handler */
    H5Eset_auto2(H5E_DEFAULT, remember_failure, NULL);
    H5Zregister(haul_hdf5_filter_class());
    has_host = haul_host_find((const void *)H5Zregister, &host);
}

bool haul_hdf5_failed(void)
{
    return cause[0];
}

enum haul_status haul_hdf5_check(const char *file, const char *object, struct haul_error *error)
{
    if (!haul_hdf5_failed())
        return HAUL_OK;
    const char *own = "shorthaul: ";
    bool lacks_plugin = strstr(cause, "is not registered");
    return haul_fail(error, HAUL_BAD_INPUT, "%s: %s%s%s%s", file, object ? object : "",
                     object ? ": " : "",
                     cause + (strncmp(cause, own, strlen(own)) == 0 ? strlen(own) : 0),
                     lacks_plugin ? "; add the folder of its plugin to HDF5_PLUGIN_PATH" : "");
}

void haul_hdf5_release(const hid_t *handle)
{
    if (*handle > 0 && !haul_hdf5_failed())
        H5Idec_ref(*handle);
}

bool haul_hdf5_read_type(hid_t type, struct haul_array *array)
{
    return has_host && haul_filter_read_type(&host, type, array);
}

haddr_t haul_hdf5_address(hid_t object)
{
    H5O_info_t info = {.addr = HADDR_UNDEF};
    H5Oget_info2(object, &info, H5O_INFO_BASIC);
    return info.addr;
}

struct hdf5_extents haul_hdf5_extents(const uint64_t *extents, unsigned rank)
{
    struct hdf5_extents converted = {{0}};
    for (unsigned axis = 0; axis < rank; axis++)
        converted.at[axis] = extents[axis];
    return converted;
}

void haul_hdf5_transfer(hid_t dataset, hid_t type, const struct slab *slab, void *values,
                        bool write)
{
    unsigned rank = slab->array->rank;
    struct hdf5_extents count = haul_hdf5_extents(slab->count, rank);
    SCOPED memory = H5Screate_simple((int)rank, count.at, NULL);
    SCOPED space = H5Dget_space(dataset);
    if (rank > 0)
        H5Sselect_hyperslab(space, H5S_SELECT_SET, haul_hdf5_extents(slab->start, rank).at, NULL,
                            count.at, NULL);
    if (write)
        H5Dwrite(dataset, type, memory, space, H5P_DEFAULT, values);
    else
        H5Dread(dataset, type, memory, space, H5P_DEFAULT, values);
}
