/* One way to compress a sample, behind one interface. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "sample.h"

struct contender {
    char name[40];
    const char *isa; /* NULL unless this is Shorthaul */
    unsigned threads;
    void *state;

    /* Not timed: what a user would do once for many arrays. May be NULL. */
    void (*prepare)(void *state, const struct sample *sample);
    /* Returns the size of the stream. */
    size_t (*compress)(void *state, const struct sample *sample, const void *values, void *stream,
                       size_t capacity);
    void (*decompress)(void *state, const struct sample *sample, const void *stream,
                       size_t stream_size, void *values);
    void (*destroy)(void *state);
};

/* `threads` is 1 or 2. */
struct contender contender_memcpy(unsigned threads);

/* Fails if the processor lacks `isa`. */
enum haul_status contender_shorthaul(const char *isa, unsigned threads, struct contender *contender,
                                     struct haul_error *error);

/* Fixed-accuracy mode, or reversible mode for lossless samples. */
struct contender contender_zfp(void);

/* LZ4 after a byte or bit shuffle, with the mantissa truncated as far as the bound allows. */
struct contender contender_blosc2(bool bit_shuffle);

#endif
