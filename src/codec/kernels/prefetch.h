/* Draws a box into the cache a little at a time.
 *
 * A tile is a pass that waits for memory and a pass that waits for arithmetic. Prefetching from
 * the second overlaps them, and covers the jumps between rows that the hardware cannot foresee. */
#ifndef HAUL_CODEC_KERNELS_PREFETCH_H
#define HAUL_CODEC_KERNELS_PREFETCH_H

#include "codec/kernels/vector.h"

#define CACHE_LINE 64

struct prefetcher {
    struct spans span;
    size_t span_size;
    size_t block_size; /* the bytes of values that one block stands for */
    size_t done;       /* of this span */
};

INLINE struct prefetcher start_prefetching(const struct box *box)
{
    if (!box)
        return (struct prefetcher){0};
    struct spans span = first_span(box);
    return (struct prefetcher){span, span.length * box->value_size, BLOCK_LENGTH * box->value_size,
                               0};
}

INLINE void prefetch_lines(const uint8_t *span, size_t offset)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the last lines may lie beyond the array */
    const uint8_t *line = (const uint8_t *)((uintptr_t)span + offset);
    __builtin_prefetch(line, 0, 2);
    __builtin_prefetch(line + CACHE_LINE, 0, 2);
}

INLINE void prefetch_block(struct prefetcher *ahead)
{
    if (!ahead->span.left)
        return;
    prefetch_lines(ahead->span.at, ahead->done);
    if (ahead->block_size > 2 * CACHE_LINE)
        prefetch_lines(ahead->span.at, ahead->done + 2 * CACHE_LINE);
    ahead->done += ahead->block_size;
    if (__builtin_expect(ahead->done >= ahead->span_size, 0)) {
        __builtin_prefetch(ahead->span.at + ahead->span_size - 1, 0, 2);
        next_span(&ahead->span);
        ahead->done = 0;
    }
}

#endif
