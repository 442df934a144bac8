/* What becomes of each variable. */
#ifndef HAUL_ARCHIVE_TREATMENT_H
#define HAUL_ARCHIVE_TREATMENT_H

#include "archive/container/container.h"
#include "archive/containers.h"

#include <shorthaul/hdf5.h>

enum action {
    KEEP, /* it is copied as it is stored */
    COMPRESS,
    DECOMPRESS,
};

struct treatment {
    const struct variable *variable;
    enum action action;
    uint64_t chunk[MAX_AXES];
    /* To compress: */
    struct haul_settings settings;                 /* with a bound that needs no search */
    unsigned parameters[HAUL_HDF5_MAX_PARAMETERS]; /* the same, for the filter */
    size_t parameter_count;
};

/* Both fill one treatment for each variable. A relative bound or a target reads the variable.
 * Without `in_chunks`, the values are to become one stream. */
enum haul_status haul_treat_for_compression(struct haul_codec *codec, struct container *container,
                                            const struct haul_request *request, bool in_chunks,
                                            struct treatment *treatments, struct haul_error *error);
void haul_treat_for_decompression(const struct container *container, struct treatment *treatments);

/* The first variable that the request names, or else the largest that would be compressed. */
enum haul_status haul_treat_find_main(const struct container *container,
                                      const struct haul_request *request,
                                      const struct variable **variable, struct haul_error *error);

#endif
