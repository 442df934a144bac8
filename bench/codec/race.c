#include "race.h"

#include "support.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A turn repeats its pass this long, so that caches recover from the previous contender. */
#define TURN_SECONDS 0.008

struct track {
    const struct sample *sample;
    size_t capacity; /* for the stream of one array */
    char *streams;
    size_t *stream_sizes;
    char *decoded;
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void compress_all(const struct contender *contender, const struct track *track)
{
    const struct sample *sample = track->sample;
    for (size_t i = 0; i < sample->count; i++)
        track->stream_sizes[i] =
            contender->compress(contender->state, sample, sample->values + i * sample->size,
                                track->streams + i * track->capacity, track->capacity);
}

static void decompress_all(const struct contender *contender, const struct track *track)
{
    const struct sample *sample = track->sample;
    for (size_t i = 0; i < sample->count; i++)
        contender->decompress(contender->state, sample, track->streams + i * track->capacity,
                              track->stream_sizes[i], track->decoded + i * sample->size);
}

static double best_speed(void (*pass)(const struct contender *, const struct track *),
                         const struct contender *contender, const struct track *track)
{
    double best = INFINITY;
    for (double spent = 0; spent < TURN_SECONDS;) {
        double start = now();
        pass(contender, track);
        double seconds = now() - start;
        best = fmin(best, seconds);
        spent += seconds;
    }
    return (double)(track->sample->count * track->sample->size) / best / 1e9;
}

static void take_turn(const struct contender *contender, const struct track *track,
                      struct result *result)
{
    if (contender->prepare)
        contender->prepare(contender->state, track->sample);
    result->compress = fmax(result->compress, best_speed(compress_all, contender, track));
    result->decompress = fmax(result->decompress, best_speed(decompress_all, contender, track));
}

static void take_checked_turn(const struct contender *contender, const struct track *track,
                              struct result *result)
{
    const struct sample *sample = track->sample;
    /* All ones is a NaN, so values left over from another contender cannot pass the check. */
    memset(track->decoded, 0xff, sample->count * sample->size);
    *result = (struct result){0};
    take_turn(contender, track, result);

    size_t total = 0;
    for (size_t i = 0; i < sample->count; i++)
        total += track->stream_sizes[i];
    result->ratio = (double)(sample->count * sample->size) / (double)total;
    result->bound_held = sample_matches(sample, track->decoded);
    if (contender->isa && !result->bound_held)
        errx(EXIT_FAILURE, "%s missed the bound %g on %s", contender->name, sample->bound,
             sample->name);
}

void race(const struct lineup *lineup, const struct sample *sample, unsigned rounds,
          struct result results[MAX_CONTENDERS])
{
    /* Room for any contender's worst case, in whole cache lines. */
    size_t capacity = (haul_compress_bound(&sample->array) + sample->size / 2) / 64 * 64;
    struct track track = {
        .sample = sample,
        .capacity = capacity,
        .streams = allocate(sample->count * capacity),
        .stream_sizes = allocate(sample->count * sizeof(size_t)),
        .decoded = allocate(sample->count * sample->size),
    };
    for (size_t lane = 0; lane < lineup->count; lane++)
        take_checked_turn(&lineup->contenders[lane], &track, &results[lane]);
    for (unsigned round = 1; round < rounds; round++)
        for (size_t lane = 0; lane < lineup->count; lane++)
            take_turn(&lineup->contenders[lane], &track, &results[lane]);
    free(track.streams);
    free(track.stream_sizes);
    free(track.decoded);
}
