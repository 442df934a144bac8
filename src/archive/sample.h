/* An array in memory or, if it is large, typical parts of it. */
#ifndef HAUL_ARCHIVE_SAMPLE_H
#define HAUL_ARCHIVE_SAMPLE_H

#include "archive/reader.h"
#include "archive/slab.h"

#define HAUL_SAMPLE_SIZE ((size_t)64 << 20)

/* Start it as zeros, and free `values` even after a failure. */
struct haul_sample {
    char name[256];
    struct haul_array whole;
    size_t whole_size;
    struct haul_array array; /* the whole, or thick boxes from all over it, end to end */
    size_t size;
    void *values;
    struct haul_settings settings; /* the user's, with the fills that the file declares */
};

struct haul_slab_source {
    enum haul_status (*read)(void *context, const struct slab *slab, void *values,
                             struct haul_error *error);
    void *context;
    const uint64_t *unit; /* the shape of the pieces in which it is stored */
};

/* Takes up to `limit` bytes of an array in C order. */
enum haul_status haul_sample_take(struct haul_sample *sample, const struct haul_array *array,
                                  struct haul_slab_source source, size_t limit,
                                  struct haul_error *error);

/* The same for a .npy or raw file. `reader` and `stated` are as for haul_reader_start. */
enum haul_status haul_sample_file(struct haul_sample *sample, struct haul_reader *reader,
                                  const struct haul_array *stated, struct haul_error *error);

#endif
