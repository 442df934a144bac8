/* The two functions by which HDF5 recognises a plugin. */
#include <shorthaul/hdf5.h>

/* NOLINTBEGIN(readability-identifier-naming) */
HAUL_API int H5PLget_plugin_type(void);
HAUL_API const void *H5PLget_plugin_info(void);

int H5PLget_plugin_type(void)
{
    return 0; /* a filter */
}

const void *H5PLget_plugin_info(void)
{
    return haul_hdf5_filter_class();
}
/* NOLINTEND(readability-identifier-naming) */
