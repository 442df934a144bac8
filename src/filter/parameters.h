/* What HDF5 stores beside the filter's number, as docs/hdf5.md lays it out. */
#ifndef HAUL_FILTER_PARAMETERS_H
#define HAUL_FILTER_PARAMETERS_H

#include <shorthaul/hdf5.h>

struct haul_filter {
    /* Unless they are `rewritable`, the dataset's chunks were written once, past the filter. */
    struct haul_settings settings;
    struct haul_array chunk; /* of three axes; its type is 0 until there is a dataset */
    bool fill_is_hidden;     /* the dataset may have one that HDF5 was not told of */
};

/* `count` may be short: the rest are taken to be 0. */
enum haul_status haul_filter_read(const unsigned *parameters, size_t count,
                                  struct haul_filter *filter, struct haul_error *error);

enum haul_status haul_filter_write(const struct haul_filter *filter,
                                   unsigned parameters[HAUL_HDF5_MAX_PARAMETERS], size_t *count,
                                   struct haul_error *error);

/* Adds a fill, unless it is there already or comes back exactly anyway. */
enum haul_status haul_filter_declare_fill(struct haul_settings *settings, enum haul_type type,
                                          double fill, struct haul_error *error);

#endif
