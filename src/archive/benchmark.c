#include "archive/benchmark.h"

#include "base/clock.h"
#include "base/error.h"

#include <math.h>
#include <stdlib.h>

/* The first round pays for fresh memory, so there are always two. The best one counts. */
#define FEWEST_ROUNDS 2
#define MOST_ROUNDS 10
#define ENOUGH_SECONDS 0.1

struct round_trip {
    struct haul_codec *codec;
    const struct haul_sample *sample;
    void *stream, *decoded;
    size_t capacity, stream_size;
};

static enum haul_status run_round(struct round_trip *trip, struct haul_benchmark *benchmark,
                                  struct haul_error *error)
{
    const struct haul_sample *sample = trip->sample;
    double start = seconds_now();
    HAUL_TRY(haul_compress(trip->codec, &sample->array, sample->values, &benchmark->settings,
                           trip->stream, trip->capacity, &trip->stream_size, error));
    double middle = seconds_now();
    HAUL_TRY(haul_decompress(trip->codec, trip->stream, trip->stream_size, trip->decoded,
                             sample->size, error));
    double end = seconds_now(), size = (double)sample->size;
    benchmark->compress_speed = fmax(benchmark->compress_speed, size / (middle - start));
    benchmark->decompress_speed = fmax(benchmark->decompress_speed, size / (end - middle));
    return HAUL_OK;
}

static enum haul_status measure(struct round_trip *trip, struct haul_benchmark *benchmark,
                                struct haul_error *error)
{
    const struct haul_sample *sample = trip->sample;
    double end = seconds_now() + ENOUGH_SECONDS;
    for (int round = 0; round < FEWEST_ROUNDS || (round < MOST_ROUNDS && seconds_now() < end);
         round++)
        HAUL_TRY(run_round(trip, benchmark, error));
    struct haul_info info;
    HAUL_TRY(haul_inspect(trip->stream, trip->stream_size, &info, error));
    size_t count = sample->size / haul_type_size(sample->array.type);
    benchmark->absolute_bound = info.absolute_bound;
    benchmark->ratio = (double)sample->size / (double)trip->stream_size;
    benchmark->bits_per_value = 8 * (double)trip->stream_size / (double)count;
    haul_difference_start(&benchmark->difference, &sample->array, &sample->array);
    haul_difference_declare(&benchmark->difference, &benchmark->settings);
    haul_difference_add(&benchmark->difference, sample->values, trip->decoded, count);
    return HAUL_OK;
}

enum haul_status haul_benchmark_run(struct haul_codec *codec, const struct haul_sample *sample,
                                    struct haul_benchmark *benchmark, struct haul_error *error)
{
    if (sample->size == 0)
        return haul_fail(error, HAUL_BAD_INPUT, "there are no values to measure");
    *benchmark = (struct haul_benchmark){.settings = benchmark->settings};
    size_t capacity = haul_compress_bound(&sample->array);
    struct round_trip trip = {codec, sample, malloc(capacity), malloc(sample->size), capacity, 0};
    enum haul_status status =
        trip.stream && trip.decoded
            ? measure(&trip, benchmark, error)
            : haul_fail(error, HAUL_NO_MEMORY, "out of memory for a benchmark");
    free(trip.stream);
    free(trip.decoded);
    return status;
}
