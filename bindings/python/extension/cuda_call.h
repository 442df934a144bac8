/* Brackets work on the caller's CUDA stream, during which the GIL is released. */
#ifndef HAUL_PYTHON_CUDA_CALL_H
#define HAUL_PYTHON_CUDA_CALL_H

#include "workers.h"

struct cuda_call {
    struct worker worker;
    struct haul_error error;
    PyThreadState *thread;
};

/* `queue` is (device number, stream handle). Raises an exception when it fails. */
bool cuda_call_begin(PyObject *queue, struct cuda_call *call);

/* Waits for the stream, so that the caller's memory is free of our work when Python goes on.
 * Raises an exception unless that and `status` are good. */
bool cuda_call_end(struct cuda_call *call, enum haul_status status);

#endif
