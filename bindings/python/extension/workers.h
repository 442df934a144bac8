/* Codecs that wait between calls, since making one costs more than a small call does.
 *
 * Every function here runs under the GIL, which is the cache's only lock; a fork therefore never
 * finds it half changed. A worker that has been taken is its caller's alone. */
#ifndef HAUL_PYTHON_WORKERS_H
#define HAUL_PYTHON_WORKERS_H

#include <Python.h>
#include <shorthaul/codec.h>

struct worker {
    int threads;
    struct haul_codec *codec;
    void *scratch;
    size_t scratch_size;
};

/* Raises an exception when it fails. */
bool worker_take(int threads, struct worker *worker);
void worker_give_back(const struct worker *worker);

/* Makes the scratch at least `size` bytes long, or raises an exception. */
bool worker_reserve(struct worker *worker, size_t size);

void workers_destroy_idle(void);

#endif
