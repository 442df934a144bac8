/* A copy of an HDF5 file, object by object. */
#ifndef HAUL_ARCHIVE_HDF5_COPY_H
#define HAUL_ARCHIVE_HDF5_COPY_H

#include "archive/container/hdf5_calls.h"
#include "archive/container/treatment.h"

/* An object's address in each file. */
struct twin {
    haddr_t source, target;            /* the target is HADDR_UNDEF until it is made */
    const struct treatment *treatment; /* NULL unless it is a variable */
    bool lacks_values;                 /* which are to be copied unchanged */
};

struct copy {
    struct container *container;
    hid_t source, target; /* the files */
    struct twin *twins;   /* of every object, in the order of their source addresses */
    size_t twin_count;
    unsigned depth;
    const char *obstacle; /* why the copy stopped, if HDF5 does not know */
};

/* NULL if no link leads to that address. */
struct twin *haul_copy_twin(const struct copy *copy, haddr_t source);

/* The type to use in the target: the twin of a named type, or else a plain copy. */
hid_t haul_copy_type(const struct copy *copy, hid_t original);

/* Writes a file that lacks only the values of the variables to be compressed or decompressed. */
enum haul_status haul_hdf5_copy(struct container *source, const struct treatment *treatments,
                                const struct haul_output *output, struct haul_error *error);

/* Once every object exists: copies the attributes of one, and the values that it lacks. References
 * in them are made to lead to the copies. */
void haul_copy_contents(struct copy *copy, const struct twin *twin);

#endif
