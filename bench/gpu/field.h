/* An array to compress. The caller frees its values. */
#ifndef BENCH_GPU_FIELD_H
#define BENCH_GPU_FIELD_H

#include <shorthaul/codec.h>

struct field {
    struct haul_array array;
    void *values;
    size_t size;
};

/* A smooth volume of waves, each half as long and half as high as the one before. */
struct field field_synthesize(enum haul_type type, size_t mebibytes);

struct field field_read(const char *npy_path);

#endif
