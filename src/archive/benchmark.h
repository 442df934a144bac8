/* What some settings make of a sample. */
#ifndef HAUL_ARCHIVE_BENCHMARK_H
#define HAUL_ARCHIVE_BENCHMARK_H

#include "archive/difference.h"
#include "archive/sample.h"

struct haul_benchmark {
    struct haul_settings settings;
    double absolute_bound, ratio, bits_per_value;
    double compress_speed, decompress_speed; /* in bytes of the array a second */
    struct haul_difference difference;
};

/* Fills in all but the settings. It takes a few tenths of a second, or two calls each way. */
enum haul_status haul_benchmark_run(struct haul_codec *codec, const struct haul_sample *sample,
                                    struct haul_benchmark *benchmark, struct haul_error *error);

#endif
