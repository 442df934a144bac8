/* The HDF5 filter, as a program asks for it. Nothing here needs HDF5's headers or library.
 *
 *     unsigned parameters[HAUL_HDF5_MAX_PARAMETERS];
 *     size_t count;
 *     haul_hdf5_parameters(&settings, parameters, &count, &error);
 *     H5Pset_filter(creation, HAUL_HDF5_FILTER, H5Z_FLAG_MANDATORY, count, parameters);
 *
 * netCDF's nc_def_var_filter takes the same three. */
#ifndef SHORTHAUL_HDF5_H
#define SHORTHAUL_HDF5_H

#include <shorthaul/codec.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HAUL_HDF5_FILTER 40840 /* in the range that HDF5 leaves for private use */
#define HAUL_HDF5_MAX_PARAMETERS 16

/* Refuses a relative bound and a target, which would change whenever a chunk is rewritten, and a
 * tile shape. The filter is always `rewritable`. There is room for four fills, the dataset's own
 * among them; a valid range takes the room of two. */
HAUL_API enum haul_status haul_hdf5_parameters(const struct haul_settings *settings,
                                               unsigned parameters[HAUL_HDF5_MAX_PARAMETERS],
                                               size_t *count, struct haul_error *error);

/* The filter's H5Z_class2_t. A program that gives it to H5Zregister needs no plugin. */
HAUL_API const void *haul_hdf5_filter_class(void);

#ifdef __cplusplus
}
#endif

#endif
