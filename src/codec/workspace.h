/* One thread's working memory. */
#ifndef HAUL_CODEC_WORKSPACE_H
#define HAUL_CODEC_WORKSPACE_H

#include "codec/carrier/scratch.h"
#include "codec/kernels/kernels.h"
#include "codec/small/scratch.h"

enum {
    STAGING_SLOTS = 4,
    WORKSPACE_BUFFERS = 12 + STAGING_SLOTS + CARRIER_BUFFERS + SMALL_BUFFERS,
};

/* Bytes that encoding `count` values may write. An attempt that is later dropped can take 20 a
 * value: 8 of codes, and a patch of 12. */
static inline size_t tile_room(size_t count)
{
    return 24 * count + 4096;
}

/* What a stream asks of a workspace, beyond what the fast stages always have. */
struct workspace_needs {
    size_t length; /* of its tiles */
    bool interpolates, carries;
};

struct workspace {
    const struct kernels *kernels;
    struct workspace_needs serves;
    struct prefetcher ahead; /* the next values that this thread will read or write */
    void *values;            /* a tile's values, dense and in the host's byte order */
    void *rearranged;        /* the same by component, or the values of patches */
    void *distinct;          /* the same without repeats */
    uint32_t *low, *high;    /* words to predict, with zeros before them */
    uint16_t *lists[3];      /* where patches lie, or the flags, distances and places of repeats */
    uint16_t *widths, *widths_of_widths;
    uint16_t *last_seen; /* a hash table of positions */
    uint8_t *rival;      /* another encoding of the tile, which may prove smaller */
    uint8_t *staging[STAGING_SLOTS];
    struct carrier_scratch carried;
    struct small_scratch small;
    void *allocations[WORKSPACE_BUFFERS];
};

/* Returns false if memory is short; the workspace must be released either way. */
bool haul_workspace_allocate(struct workspace *work, const struct kernels *kernels,
                             struct workspace_needs needs);
void haul_workspace_release(struct workspace *work);

#endif
