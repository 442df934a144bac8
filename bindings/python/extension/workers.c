#include "workers.h"

#include "errors.h"

enum {
    MAX_IDLE = 32
};

/* The worker that was used last, whose memory is warmest, comes last. */
static struct worker idle[MAX_IDLE];
static size_t idle_count;

static struct worker remove_idle(size_t index)
{
    struct worker worker = idle[index];
    idle_count--;
    memmove(&idle[index], &idle[index + 1], (idle_count - index) * sizeof *idle);
    return worker;
}

static void destroy(struct worker worker)
{
    haul_codec_destroy(worker.codec);
    free(worker.scratch);
}

bool worker_take(int threads, struct worker *worker)
{
    if (threads < 0) {
        raise_error("ArgumentError", "threads is %d; give a count, or 0 for one a CPU", threads);
        return false;
    }
    for (size_t index = idle_count; index-- > 0;) {
        if (idle[index].threads == threads) {
            *worker = remove_idle(index);
            return true;
        }
    }
    *worker = (struct worker){.threads = threads};
    struct haul_error error;
    return succeeded(haul_codec_create((unsigned)threads, &worker->codec, &error), &error);
}

void worker_give_back(const struct worker *worker)
{
    if (idle_count == MAX_IDLE)
        destroy(remove_idle(0));
    idle[idle_count++] = *worker;
}

bool worker_reserve(struct worker *worker, size_t size)
{
    if (size <= worker->scratch_size)
        return true;
    free(worker->scratch);
    worker->scratch = malloc(size);
    worker->scratch_size = worker->scratch ? size : 0;
    if (!worker->scratch)
        raise_error("OutOfMemoryError", "out of memory for a stream of %zu bytes", size);
    return worker->scratch != NULL;
}

void workers_destroy_idle(void)
{
    while (idle_count > 0)
        destroy(idle[--idle_count]);
}
