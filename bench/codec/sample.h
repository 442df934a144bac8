/* What the contenders compress: the benchmark fields, and data made from them. */
#ifndef BENCH_SAMPLE_H
#define BENCH_SAMPLE_H

#include <shorthaul/codec.h>

struct field {
    const char *name;
    double fill; /* 0 if the field has none */
};

/* `count` arrays, one after another, each compressed by a call of its own. Small arrays come in
 * numbers so that the branch predictor cannot learn one by heart. */
struct sample {
    const char *name;
    struct haul_array array;
    size_t size; /* of one array */
    size_t count;
    char *values;
    double range;        /* of the whole field, less fills */
    double magnitude;    /* the largest absolute value, fills included */
    double bound;        /* 0 is lossless */
    enum haul_mode mode; /* of the bound; only Shorthaul takes any but HAUL_ABSOLUTE */
    bool is_message;
};

struct sample sample_load(const char *folder, const struct field *field);
void sample_free(struct sample *sample);

/* Repeats the field along its slowest axis, up to at least `size` bytes. */
void sample_repeat(struct sample *sample, size_t size);

/* Keeps `count` flat arrays of `size` bytes, from places spread evenly over the field. */
void sample_cut(struct sample *sample, size_t size, size_t count);

/* Turns x... y... z... into x y z x y z, as particle codes send it. */
void sample_interleave(struct sample *sample, size_t components);

/* Whether `decoded` keeps the sample's bound or PSNR, in exact arithmetic. */
bool sample_matches(const struct sample *sample, const void *decoded);

#endif
