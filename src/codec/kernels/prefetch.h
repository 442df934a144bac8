/* Draws a box into the cache a little at a time.
 *
 * A tile alternates between passes that wait for memory and passes that wait for arithmetic.
 * Prefetching throughout overlaps them, and covers the jumps between rows that the hardware cannot
 * foresee. A zeroed prefetcher does nothing. */
#ifndef HAUL_CODEC_KERNELS_PREFETCH_H
#define HAUL_CODEC_KERNELS_PREFETCH_H

#include "base/integers.h"
#include "codec/box.h"

#define CACHE_LINE 64
#define PAGE_SIZE 4096

struct prefetcher {
    struct spans span;
    size_t span_size;
    size_t pace; /* bytes a step: one or two lines */
    size_t done; /* of this span */
};

INLINE void prefetch_line(const uint8_t *span, size_t offset)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the line may lie beyond the array */
    __builtin_prefetch((const void *)((uintptr_t)span + offset), 0, 2);
}

/* How far ahead of a value to prefetch, for a loop that only sweeps the box. */
static inline size_t distance_ahead(const struct box *box)
{
    return box->row_stride > box->columns * box->value_size ? box->row_stride : PAGE_SIZE;
}

/* Misses of the TLB stall a loop one by one, but overlap if they come together. */
static inline void prefetch_pages(const struct box *box)
{
    for (struct spans span = first_span(box); span.left; next_span(&span)) {
        size_t size = span.length * box->value_size;
        for (size_t offset = 0; offset < size; offset += PAGE_SIZE)
            prefetch_line(span.at, offset);
        prefetch_line(span.at, size - 1);
    }
}

static inline struct prefetcher start_prefetching(const struct box *box, size_t pace)
{
    struct spans span = first_span(box);
    prefetch_pages(box);
    return (struct prefetcher){span, span.length * box->value_size, pace, 0};
}

/* A stretch of steps with no jump, so that a loop needs only a pointer. */
struct prefetch_run {
    const uint8_t *at;
    size_t pace, steps;
};

/* Gives up to `wanted` steps. When nothing is left to fetch, they stay on a line that is cached. */
INLINE struct prefetch_run next_prefetch_run(struct prefetcher *ahead, size_t wanted)
{
    static const uint8_t idle;
    if (!ahead || !ahead->span.left)
        return (struct prefetch_run){(const uint8_t *)&idle, 0, wanted};
    size_t steps_left =
        (ahead->span_size - ahead->done + ahead->pace - 1) >> __builtin_ctzll(ahead->pace);
    struct prefetch_run run = {ahead->span.at + ahead->done, ahead->pace,
                               smaller(wanted, steps_left)};
    ahead->done += run.steps * run.pace;
    if (run.steps == steps_left) {
        next_span(&ahead->span);
        ahead->done = 0;
    }
    return run;
}

/* Kernels take one step for each block. */
INLINE void prefetch_step(const struct prefetch_run *run, size_t step)
{
    prefetch_line(run->at, step * run->pace);
    if (run->pace > CACHE_LINE)
        prefetch_line(run->at, step * run->pace + CACHE_LINE);
}

#endif
