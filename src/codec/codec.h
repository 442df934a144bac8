#ifndef HAUL_CODEC_CODEC_H
#define HAUL_CODEC_CODEC_H

#include "codec/workspace.h"

struct haul_codec {
    enum haul_isa isa;
    unsigned threads;
    struct haul_pool *pool;
    struct accelerator *accelerator; /* a device that takes over the records, or NULL */
    struct workspace workspaces[];   /* one for each thread */
};

/* Grows the workspaces that will run `pieces`, if they must. A failure does no harm. */
enum haul_status haul_codec_reserve(struct haul_codec *codec, size_t pieces,
                                    struct workspace_needs needs, struct haul_error *error);

/* Runs `task` in the default floating-point mode, on no more threads than it has `pieces`.
 * The task claims pieces until none is left. */
void haul_codec_run(struct haul_codec *codec, size_t pieces,
                    void (*task)(void *job, struct workspace *work), void *job);

/* Shares `count` pieces among the threads, and returns the first that fails, or else `count`. */
size_t haul_codec_attempt(struct haul_codec *codec, size_t count,
                          bool (*attempt)(void *job, struct workspace *work, size_t piece),
                          void *job);

#endif
