/* The codec on CUDA memory, which shorthaul/_cuda.py has checked and holds on to. */
#include "arrays.h"
#include "cuda_call.h"
#include "errors.h"
#include "functions.h"
#include "settings.h"
#include "tuples.h"

#include <shorthaul/gpu_codec.h>

PyObject *core_cuda_compress_bound(PyObject *Py_UNUSED(module), PyObject *layout)
{
    struct haul_array array;
    return layout_from_python(layout, &array) ? PyLong_FromSize_t(haul_compress_bound(&array))
                                              : NULL;
}

PyObject *core_cuda_compress(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct cuda_call call;
    struct haul_array array;
    struct haul_settings settings;
    PyObject *queue;
    void *values, *stream;
    Py_ssize_t capacity;
    if (!PyArg_ParseTuple(arguments, "OO&O&O&O&n:cuda_compress", &queue, layout_from_python, &array,
                          address_from_python, &values, settings_from_python, &settings,
                          address_from_python, &stream, &capacity) ||
        !cuda_call_begin(queue, &call))
        return NULL;
    size_t size = 0;
    enum haul_status status = haul_gpu_compress(call.worker.codec, &array, values, &settings,
                                                stream, (size_t)capacity, &call.error);
    if (status == HAUL_OK)
        status = haul_gpu_finish(call.worker.codec, &size, &call.error);
    return cuda_call_end(&call, status) ? PyLong_FromSize_t(size) : NULL;
}

PyObject *core_cuda_inspect(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct cuda_call call;
    PyObject *queue;
    void *stream;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "OO&n:cuda_inspect", &queue, address_from_python, &stream,
                          &size) ||
        !cuda_call_begin(queue, &call))
        return NULL;
    struct haul_header header;
    struct haul_info info;
    if (!cuda_call_end(&call, haul_gpu_inspect(call.worker.codec, stream, (size_t)size, &header,
                                               &info, &call.error)))
        return NULL;
    return Py_BuildValue("Ny#", info_to_python(&info), header.bytes, (Py_ssize_t)header.size);
}

static int header_from_python(PyObject *bytes, void *result)
{
    struct haul_header *header = result;
    if (!PyBytes_Check(bytes) || (size_t)PyBytes_GET_SIZE(bytes) > sizeof header->bytes) {
        raise_error("ArgumentError", "the header is not one that cuda_inspect gave");
        return false;
    }
    header->size = (size_t)PyBytes_GET_SIZE(bytes);
    memcpy(header->bytes, PyBytes_AS_STRING(bytes), header->size);
    return true;
}

PyObject *core_cuda_decompress(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct cuda_call call;
    struct haul_header header;
    PyObject *queue;
    void *stream, *values;
    Py_ssize_t stream_size, capacity;
    if (!PyArg_ParseTuple(arguments, "OO&O&nO&n:cuda_decompress", &queue, header_from_python,
                          &header, address_from_python, &stream, &stream_size, address_from_python,
                          &values, &capacity) ||
        !cuda_call_begin(queue, &call))
        return NULL;
    size_t size;
    enum haul_status status =
        haul_gpu_decompress(call.worker.codec, &header, stream, (size_t)stream_size, values,
                            (size_t)capacity, &call.error);
    if (status == HAUL_OK)
        status = haul_gpu_finish(call.worker.codec, &size, &call.error);
    return cuda_call_end(&call, status) ? Py_NewRef(Py_None) : NULL;
}
