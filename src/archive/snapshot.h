/* The middle plane of two arrays, thinned to the size of a picture as they pass by. */
#ifndef HAUL_ARCHIVE_SNAPSHOT_H
#define HAUL_ARCHIVE_SNAPSHOT_H

#include "archive/difference.h"

#define HAUL_SNAPSHOT_SIDE 512

struct haul_snapshot {
    char title[256];
    size_t width, height;
    /* By rows of `width`, for each array. What a comparison would not measure is NaN. */
    double samples[2][HAUL_SNAPSHOT_SIDE * HAUL_SNAPSHOT_SIDE];

    size_t first, rows, columns; /* of the plane, whose first value has this position */
};

/* The plane is that of the two fastest axes. An array with one axis is folded into a square. */
void haul_snapshot_start(struct haul_snapshot *snapshot, const char *name,
                         const struct haul_array *array);

/* Takes `count` values of each array, which lie side by side from `position` on. */
void haul_snapshot_add(struct haul_snapshot *snapshot, const struct haul_difference *difference,
                       size_t position, const void *const values[2], size_t count);

#endif
