/* Array descriptions, as .npy headers and as text. */
#ifndef HAUL_ARCHIVE_LAYOUT_H
#define HAUL_ARCHIVE_LAYOUT_H

#include "io/npy.h"

#include <shorthaul/codec.h>

/* Refuses a type that the codec lacks, by its NumPy name. */
enum haul_status haul_layout_from_npy(const struct haul_npy *npy, struct haul_array *array,
                                      struct haul_error *error);
struct haul_npy haul_layout_to_npy(const struct haul_array *array);

/* A valid array in either order as the codec sees it: planes, rows and columns, in C order. */
struct haul_array haul_layout_in_three_axes(const struct haul_array *array);

bool haul_layout_same_shape(const struct haul_array *a, const struct haul_array *b);

/* Whether two arrays of one shape store their values in the same sequence. */
bool haul_layout_same_order(const struct haul_array *a, const struct haul_array *b);

struct haul_layout_text {
    char text[128];
};

/* "f32 32x48x64", for messages. A very long shape is cut short. */
struct haul_layout_text haul_layout_describe(const struct haul_array *array);

#endif
