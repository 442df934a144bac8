/* CUDA memory: allocations that Python's reference counts free, and copies. */
#include "arrays.h"
#include "cuda_call.h"
#include "errors.h"
#include "functions.h"
#include "gpu/device.h"
#include "tuples.h"

#define ALLOCATION_NAME "shorthaul.allocation"

/* An allocation is a capsule of the memory, with a device of its own as the context. A worker's
 * device would not do: it may be busy on another thread, or closed, when the memory is freed. */

static void free_and_close(struct haul_device *device, void *memory)
{
    /* CUDA waits for the device before it frees, so a consumer's queued kernels are safe. */
    PyThreadState *thread = PyEval_SaveThread();
    haul_device_free(device, memory);
    haul_device_close(device);
    PyEval_RestoreThread(thread);
}

static void destroy_allocation(PyObject *capsule)
{
    free_and_close(PyCapsule_GetContext(capsule), PyCapsule_GetPointer(capsule, ALLOCATION_NAME));
}

static enum haul_status open_and_allocate(unsigned number, size_t size, struct haul_device **device,
                                          void **memory, struct haul_error *error)
{
    enum haul_status status = haul_device_open(HAUL_CUDA, number, device, error);
    if (status != HAUL_OK)
        return status;
    status = haul_device_allocate(*device, size, memory, error);
    if (status != HAUL_OK)
        haul_device_close(*device);
    return status;
}

PyObject *core_cuda_allocate(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    unsigned number;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "In:cuda_allocate", &number, &size))
        return NULL;
    struct haul_device *device = NULL;
    struct haul_error error;
    void *memory = NULL;
    PyThreadState *thread = PyEval_SaveThread();
    enum haul_status status = open_and_allocate(number, (size_t)size, &device, &memory, &error);
    PyEval_RestoreThread(thread);
    if (!succeeded(status, &error))
        return NULL;
    PyObject *capsule = PyCapsule_New(memory, ALLOCATION_NAME, destroy_allocation);
    if (!capsule) {
        free_and_close(device, memory);
        return NULL;
    }
    PyCapsule_SetContext(capsule, device);
    return Py_BuildValue("NN", capsule, PyLong_FromVoidPtr(memory));
}

PyObject *core_cuda_copy(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct cuda_call call;
    PyObject *queue;
    void *to, *from;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "OO&O&n:cuda_copy", &queue, address_from_python, &to,
                          address_from_python, &from, &size) ||
        !cuda_call_begin(queue, &call))
        return NULL;
    enum haul_status status =
        haul_device_copy(call.worker.device, to, from, (size_t)size, &call.error);
    return cuda_call_end(&call, status) ? Py_NewRef(Py_None) : NULL;
}

PyObject *core_cuda_upload(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    SCOPED_VIEW bytes = {0};
    struct cuda_call call;
    PyObject *queue, *blob;
    void *memory;
    if (!PyArg_ParseTuple(arguments, "OO&O:cuda_upload", &queue, address_from_python, &memory,
                          &blob) ||
        !view_bytes(blob, "blob", &bytes) || !cuda_call_begin(queue, &call))
        return NULL;
    enum haul_status status = haul_device_upload(call.worker.device, memory, 0, bytes.buf,
                                                 (size_t)bytes.len, &call.error);
    return cuda_call_end(&call, status) ? Py_NewRef(Py_None) : NULL;
}

PyObject *core_cuda_download(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct cuda_call call;
    PyObject *queue;
    void *memory;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "OO&n:cuda_download", &queue, address_from_python, &memory,
                          &size))
        return NULL;
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, size);
    if (!bytes || !cuda_call_begin(queue, &call) ||
        !cuda_call_end(&call, haul_device_download(call.worker.device, PyBytes_AS_STRING(bytes),
                                                   memory, 0, (size_t)size, &call.error)))
        Py_CLEAR(bytes);
    return bytes;
}
