#include "contender.h"
#include "support.h"

#include <err.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct transfer {
    void *to;
    const void *from;
    size_t size;
};

static void *run_transfer(void *argument)
{
    const struct transfer *transfer = argument;
    return memcpy(transfer->to, transfer->from, transfer->size);
}

/* Shows what the memory can give two cores. Starting a thread suits only very large arrays. */
static void copy_on_two_threads(char *to, const char *from, size_t size)
{
    size_t half = size / 2;
    struct transfer upper = {to + half, from + half, size - half};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_transfer, &upper) != 0)
        errx(EXIT_FAILURE, "cannot start a thread");
    memcpy(to, from, half);
    pthread_join(thread, NULL);
}

static void copy(const unsigned *threads, void *to, const void *from, size_t size)
{
    if (*threads == 2)
        copy_on_two_threads(to, from, size);
    else
        memcpy(to, from, size);
}

static size_t compress(void *state, const struct sample *sample, const void *values, void *stream,
                       size_t capacity)
{
    (void)capacity;
    copy(state, stream, values, sample->size);
    return sample->size;
}

static void decompress(void *state, const struct sample *sample, const void *stream,
                       size_t stream_size, void *values)
{
    (void)sample;
    copy(state, values, stream, stream_size);
}

struct contender contender_memcpy(unsigned threads)
{
    unsigned *state = allocate(sizeof *state);
    *state = threads;
    return (struct contender){"memcpy", NULL, threads, state, NULL, compress, decompress, free};
}
