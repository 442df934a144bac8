#include "cuda_call.h"

#include "errors.h"
#include "tuples.h"

bool cuda_call_begin(PyObject *queue, struct cuda_call *call)
{
    struct place place = {.backend = HAUL_CUDA};
    void *stream;
    if (!PyArg_ParseTuple(queue, "IO&", &place.number, address_from_python, &stream) ||
        !worker_take(place, &call->worker))
        return false;
    call->thread = PyEval_SaveThread();
    haul_device_set_stream(call->worker.device, stream);
    return true;
}

bool cuda_call_end(struct cuda_call *call, enum haul_status status)
{
    enum haul_status waited =
        haul_device_wait(call->worker.device, status == HAUL_OK ? &call->error : NULL);
    /* The caller may destroy its stream while the worker is idle. */
    haul_device_set_stream(call->worker.device, NULL);
    PyEval_RestoreThread(call->thread);
    worker_give_back(&call->worker);
    return succeeded(status == HAUL_OK ? waited : status, &call->error);
}
