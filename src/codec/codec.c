/* The codec's handle: kernels, threads and their memory. */
#include "codec/codec.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/integers.h"
#include "base/pool.h"
#include "codec/records.h"

#include <stdlib.h>

static enum haul_status equip(struct haul_codec *codec, struct haul_error *error)
{
    HAUL_TRY(haul_isa_choose(&codec->isa, error));
    for (unsigned thread = 0; thread < codec->threads; thread++)
        if (!haul_workspace_allocate(&codec->workspaces[thread], haul_kernels(codec->isa),
                                     (struct workspace_needs){0}))
            return haul_fail(error, HAUL_NO_MEMORY, "out of memory for a codec of %u threads",
                             codec->threads);
    return haul_pool_create(codec->threads, &codec->pool, error);
}

enum haul_status haul_codec_create(unsigned threads, struct haul_codec **codec,
                                   struct haul_error *error)
{
    *codec = NULL;
    if (threads > HAUL_MAX_THREADS)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "%u threads is past the limit of %d", threads,
                         HAUL_MAX_THREADS);
    if (threads == 0)
        threads = (unsigned)smaller(haul_cpu_count(), HAUL_MAX_THREADS);
    struct haul_codec *made = calloc(1, sizeof *made + threads * sizeof(struct workspace));
    if (!made)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for a codec");
    made->threads = threads;
    enum haul_status status = equip(made, error);
    if (status == HAUL_OK)
        *codec = made;
    else
        haul_codec_destroy(made);
    return status;
}

void haul_codec_destroy(struct haul_codec *codec)
{
    if (!codec)
        return;
    if (codec->accelerator)
        codec->accelerator->destroy(codec->accelerator);
    haul_pool_destroy(codec->pool);
    for (unsigned thread = 0; thread < codec->threads; thread++)
        haul_workspace_release(&codec->workspaces[thread]);
    free(codec);
}

enum haul_status haul_codec_reserve(struct haul_codec *codec, size_t pieces,
                                    struct workspace_needs needs, struct haul_error *error)
{
    for (size_t thread = 0; thread < smaller(codec->threads, pieces); thread++) {
        struct workspace *work = &codec->workspaces[thread], grown;
        if (work->serves.length >= needs.length &&
            work->serves.interpolates >= needs.interpolates &&
            work->serves.carries >= needs.carries)
            continue;
        needs.length = larger(needs.length, work->serves.length);
        needs.interpolates |= work->serves.interpolates;
        needs.carries |= work->serves.carries;
        if (!haul_workspace_allocate(&grown, work->kernels, needs)) {
            haul_workspace_release(&grown);
            return haul_fail(
                error, HAUL_NO_MEMORY,
                "out of memory for tiles of %zu values on %u threads; try fewer threads",
                needs.length, codec->threads);
        }
        haul_workspace_release(work);
        *work = grown;
    }
    return HAUL_OK;
}

const char *haul_codec_isa(const struct haul_codec *codec)
{
    return haul_isa_name(codec->isa);
}

struct errand {
    struct haul_codec *codec;
    void (*task)(void *job, struct workspace *work);
    void *job;
    size_t threads; /* that take part */
};

static void run_errand(void *context, unsigned thread)
{
    const struct errand *errand = context;
    if (thread >= errand->threads)
        return;
    float_mode callers = float_mode_reset();
    errand->task(errand->job, &errand->codec->workspaces[thread]);
    float_mode_restore(callers);
}

void haul_codec_run(struct haul_codec *codec, size_t pieces,
                    void (*task)(void *job, struct workspace *work), void *job)
{
    struct errand errand = {codec, task, job, larger(pieces, 1)};
    if (pieces > 1 && codec->threads > 1)
        haul_pool_run(codec->pool, run_errand, &errand);
    else
        run_errand(&errand, 0);
}

struct attempts {
    bool (*attempt)(void *job, struct workspace *work, size_t piece);
    void *job;
    atomic_size_t next, first_failed;
};

static void attempt_pieces(void *context, struct workspace *work)
{
    struct attempts *all = context;
    for (size_t piece; (piece = all->next++) < all->first_failed;) {
        if (all->attempt(all->job, work, piece))
            continue;
        size_t first = all->first_failed;
        while (piece < first && !atomic_compare_exchange_weak(&all->first_failed, &first, piece))
            continue;
    }
}

size_t haul_codec_attempt(struct haul_codec *codec, size_t count,
                          bool (*attempt)(void *job, struct workspace *work, size_t piece),
                          void *job)
{
    struct attempts all = {attempt, job, 0, count};
    haul_codec_run(codec, count, attempt_pieces, &all);
    return all.first_failed;
}
