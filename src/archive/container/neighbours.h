/* The other files to which an HDF5 file refers, by external links, virtual datasets or external
 * storage. A copy refers to them by the same names. */
#ifndef HAUL_ARCHIVE_NEIGHBOURS_H
#define HAUL_ARCHIVE_NEIGHBOURS_H

#include "archive/container/container.h"

/* Refuses an output that would replace one. Unless `remark` is NULL, tells it of the first that
 * the output would not find from its folder. */
enum haul_status haul_neighbours_check(const struct container *source,
                                       const struct haul_output *output,
                                       void (*remark)(const char *text), struct haul_error *error);

#endif
