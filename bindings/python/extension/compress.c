/* Compression, and the choice of where the stream is written. */
#include "arrays.h"
#include "errors.h"
#include "functions.h"
#include "settings.h"
#include "workers.h"

#include <sys/mman.h>

/* Faulting in fresh pages costs as much as compressing, so a stream is written to a scratch that
 * stays warm, and copied out at its true size. Past this limit the scratch would hold on to too
 * much memory. */
#define MAX_SCRATCH_SIZE ((size_t)64 << 20)
#define HUGE_PAGE_SIZE ((size_t)2 << 20)

struct job {
    struct worker worker;
    struct haul_array array;
    struct haul_settings settings;
    const Py_buffer *values;
    size_t stream_size;
};

static bool run(struct job *job, void *stream, size_t capacity)
{
    struct haul_error error;
    PyThreadState *thread = PyEval_SaveThread();
    enum haul_status status =
        haul_compress(job->worker.codec, &job->array, job->values->buf, &job->settings, stream,
                      capacity, &job->stream_size, &error);
    PyEval_RestoreThread(thread);
    return succeeded(status, &error);
}

static PyObject *compress_into(struct job *job, PyObject *out)
{
    SCOPED_VIEW stream = {0};
    if (!view_bytes(out, "out", &stream) || !check_output(&stream, job->values) ||
        !run(job, stream.buf, (size_t)stream.len))
        return NULL;
    return PyLong_FromSize_t(job->stream_size);
}

static PyObject *compress_through_scratch(struct job *job, size_t bound)
{
    if (!worker_reserve(&job->worker, bound) || !run(job, job->worker.scratch, bound))
        return NULL;
    return PyBytes_FromStringAndSize(job->worker.scratch, (Py_ssize_t)job->stream_size);
}

/* Only the pages that the stream reaches are ever touched, and huge ones make their faults few. */
static PyObject *compress_and_shrink(struct job *job, size_t bound)
{
    PyObject *blob = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)bound);
    if (!blob)
        return NULL;
    char *stream = PyBytes_AS_STRING(blob);
    size_t unaligned = -(uintptr_t)stream % HUGE_PAGE_SIZE;
    madvise(stream + unaligned, bound - unaligned, MADV_HUGEPAGE);
    if (!run(job, stream, bound) || _PyBytes_Resize(&blob, (Py_ssize_t)job->stream_size) < 0)
        Py_CLEAR(blob);
    return blob;
}

static PyObject *compress_to_bytes(struct job *job)
{
    size_t bound = haul_compress_bound(&job->array);
    return bound <= MAX_SCRATCH_SIZE ? compress_through_scratch(job, bound)
                                     : compress_and_shrink(job, bound);
}

PyObject *core_compress(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    SCOPED_VIEW values = {0};
    struct job job = {.values = &values};
    PyObject *object, *out;
    struct place place;
    if (!PyArg_ParseTuple(arguments, "OO&iO&O:compress", &object, settings_from_python,
                          &job.settings, &place.threads, device_from_python, &place, &out) ||
        !view_array(object, &values, &job.array) || !worker_take(place, &job.worker))
        return NULL;
    PyObject *result = out == Py_None ? compress_to_bytes(&job) : compress_into(&job, out);
    worker_give_back(&job.worker);
    return result;
}

PyObject *core_compress_bound(PyObject *Py_UNUSED(module), PyObject *object)
{
    SCOPED_VIEW values = {0};
    struct haul_array array;
    if (!view_array(object, &values, &array))
        return NULL;
    return PyLong_FromSize_t(haul_compress_bound(&array));
}
