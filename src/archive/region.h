/* Decompression of a part of a stream's file. */
#ifndef HAUL_ARCHIVE_REGION_H
#define HAUL_ARCHIVE_REGION_H

#include "archive/reader.h"
#include "io/output.h"

/* One axis of a region, as Python has it: a negative place counts from the end, and a slice is cut
 * to fit. */
struct haul_slice {
    int64_t start, stop; /* INT64_MAX is the end */
    bool is_index;       /* one place, `start`, and the axis is dropped */
};

/* Axes after the last slice are taken whole. */
struct haul_slices {
    unsigned count;
    struct haul_slice of_axes[HAUL_MAX_RANK];
};

/* As haul_file_decompress. It reads only the tiles that it needs, unless the input is a pipe. */
enum haul_status haul_file_decompress_region(struct haul_codec *codec, struct haul_reader *reader,
                                             const struct haul_slices *slices,
                                             enum haul_format format, struct haul_output *output,
                                             struct haul_error *error);

#endif
