/* A copy of an HDF5 file, object by object. */
#ifndef HAUL_ARCHIVE_HDF5_COPY_H
#define HAUL_ARCHIVE_HDF5_COPY_H

#include "archive/container/hdf5_calls.h"
#include "archive/container/treatment.h"

/* An object's address in each file. */
struct twin {
    haddr_t source, target;            /* the target is HADDR_UNDEF until it is made */
    const struct treatment *treatment; /* NULL unless it is a variable */
};

struct copy {
    hid_t source, target; /* the files */
    struct twin *twins;   /* of every object, in the order of their source addresses */
    size_t twin_count;
    unsigned depth;
    const char *obstacle; /* why the copy stopped, if HDF5 does not know */
};

/* NULL if no link leads to that address. */
struct twin *haul_copy_twin(const struct copy *copy, haddr_t source);

/* Writes a file that lacks only the values of the variables to be compressed or decompressed. */
enum haul_status haul_hdf5_copy(struct container *source, const struct treatment *treatments,
                                const struct haul_output *output, struct haul_error *error);

/* Once every object exists: copies the attributes of one, and makes the references in them and in
 * its values lead to the copies. */
void haul_copy_annotations(struct copy *copy, const struct twin *twin);

#endif
