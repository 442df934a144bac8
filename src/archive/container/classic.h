/* Classic netCDF files (CDF-1, 2 and 5), which have no groups and only simple types. */
#ifndef HAUL_ARCHIVE_CLASSIC_H
#define HAUL_ARCHIVE_CLASSIC_H

#include "archive/container/treatment.h"

#include <netcdf.h>

/* Returns netCDF's status from the enclosing function, unless it is success. */
#define NC_TRY(call)                                                                               \
    do {                                                                                           \
        int tried = (call);                                                                        \
        if (tried != NC_NOERR)                                                                     \
            return tried;                                                                          \
    } while (0)

/* `object` may be NULL. */
enum haul_status haul_classic_check(int code, const char *file, const char *object,
                                    struct haul_error *error);

/* Writes a netCDF-4 file that lacks only the values of the variables to be compressed. */
enum haul_status haul_classic_convert(struct container *source, const struct treatment *treatments,
                                      const struct haul_output *output, struct haul_error *error);

#endif
