/* Codecs that wait between calls, since making one costs more than a small call does.
 *
 * Every function here runs under the GIL, which is the cache's only lock; a fork therefore never
 * finds it half changed. A worker that has been taken is its caller's alone. */
#ifndef HAUL_PYTHON_WORKERS_H
#define HAUL_PYTHON_WORKERS_H

#include <Python.h>
#include <shorthaul/gpu_codec.h>

/* Where work is done: on a device, or on the CPU if `backend` is 0. */
struct place {
    int threads;
    int backend;
    unsigned number;
};

/* A converter for PyArg_ParseTuple's "O&", from None or (back end, number) to a struct place,
 * whose threads it leaves alone. */
int device_from_python(PyObject *device, void *result);

struct worker {
    struct place place;
    struct haul_device *device; /* NULL on the CPU */
    struct haul_codec *codec;
    void *scratch;
    size_t scratch_size;
};

/* Raises an exception when it fails. */
bool worker_take(struct place place, struct worker *worker);
void worker_give_back(const struct worker *worker);

/* Makes the scratch at least `size` bytes long, or raises an exception. */
bool worker_reserve(struct worker *worker, size_t size);

/* A forked child inherits the idle workers, but neither their threads nor their devices. */
void workers_reset_after_fork(void);

#endif
