/* How this module calls HDF5.
 *
 * A handler remembers the first call that fails. Later calls that are given its invalid result fail
 * harmlessly too, so a run of calls needs one check, at its end. */
#ifndef HAUL_ARCHIVE_HDF5_CALLS_H
#define HAUL_ARCHIVE_HDF5_CALLS_H

#include "archive/slab.h"

#include <hdf5.h>

/* Installs the handler and our filter. Call it again after libnetcdf has written a file. */
void haul_hdf5_start(void);

bool haul_hdf5_failed(void);

/* Fails if any call has. `object` may be NULL. */
enum haul_status haul_hdf5_check(const char *file, const char *object, struct haul_error *error);

/* Declares an identifier that is closed at the end of its block. After a failure it stays open,
 * since HDF5 can crash in closing what it could not write; the process is about to end. */
#define SCOPED __attribute__((cleanup(haul_hdf5_release))) const hid_t
void haul_hdf5_release(const hid_t *handle);

/* Sets the type and the byte order of `array`, if the codec has `type`. */
bool haul_hdf5_read_type(hid_t type, struct haul_array *array);

haddr_t haul_hdf5_address(hid_t object);

struct hdf5_extents {
    hsize_t at[MAX_AXES];
};

/* HDF5's own integers are as large as ours, but may be another type. */
struct hdf5_extents haul_hdf5_extents(const uint64_t *extents, unsigned rank);

/* Reads or writes a slab of a dataset as dense `values` of `type`. */
void haul_hdf5_transfer(hid_t dataset, hid_t type, const struct slab *slab, void *values,
                        bool write);

#endif
