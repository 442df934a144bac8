/* Reading a stream: its header alone, or its values. */
#include "arrays.h"
#include "errors.h"
#include "functions.h"
#include "workers.h"

static bool view_stream(PyObject *blob, Py_buffer *stream, struct haul_info *info)
{
    struct haul_error error;
    return view_bytes(blob, "blob", stream) &&
           succeeded(haul_inspect(stream->buf, (size_t)stream->len, info, &error), &error);
}

PyObject *core_inspect(PyObject *Py_UNUSED(module), PyObject *blob)
{
    SCOPED_VIEW stream = {0};
    struct haul_info info;
    return view_stream(blob, &stream, &info) ? info_to_python(&info) : NULL;
}

/* An array with at most one long axis lies in both orders at once, so the view is asked. */
static bool has_layout(const Py_buffer *view, const struct haul_array *array,
                       const struct haul_array *wanted)
{
    return array->type == wanted->type && array->big_endian == wanted->big_endian &&
           array->rank == wanted->rank &&
           memcmp(array->shape, wanted->shape, array->rank * sizeof *array->shape) == 0 &&
           PyBuffer_IsContiguous(view, wanted->fortran_order ? 'F' : 'C');
}

static bool view_output(PyObject *out, const struct haul_array *wanted, Py_buffer *view)
{
    struct haul_array array;
    if (!view_array(out, view, &array))
        return false;
    if (has_layout(view, &array, wanted))
        return true;
    PyObject *found = layout_to_python(&array);
    PyObject *needed = found ? layout_to_python(wanted) : NULL;
    if (needed)
        raise_error("ArgumentError", "out has the shape, type and order %R, but the stream has %R",
                    found, needed);
    Py_XDECREF(found);
    Py_XDECREF(needed);
    return false;
}

static bool decompress_into(const Py_buffer *stream, const struct haul_array *array,
                            struct place place, PyObject *out)
{
    SCOPED_VIEW values = {0};
    struct worker worker;
    if (!view_output(out, array, &values) || !check_output(&values, stream) ||
        !worker_take(place, &worker))
        return false;
    struct haul_error error;
    PyThreadState *thread = PyEval_SaveThread();
    enum haul_status status = haul_decompress(worker.codec, stream->buf, (size_t)stream->len,
                                              values.buf, (size_t)values.len, &error);
    PyEval_RestoreThread(thread);
    worker_give_back(&worker);
    return succeeded(status, &error);
}

static PyObject *new_array(PyObject *allocate, const struct haul_array *array)
{
    PyObject *layout = layout_to_python(array);
    PyObject *made = layout ? PyObject_CallObject(allocate, layout) : NULL;
    Py_XDECREF(layout);
    return made;
}

PyObject *core_decompress(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    SCOPED_VIEW stream = {0};
    struct haul_info info;
    PyObject *blob, *out, *allocate;
    struct place place;
    if (!PyArg_ParseTuple(arguments, "OiO&OO:decompress", &blob, &place.threads, device_from_python,
                          &place, &out, &allocate) ||
        !view_stream(blob, &stream, &info))
        return NULL;
    PyObject *result = out == Py_None ? new_array(allocate, &info.array) : Py_NewRef(out);
    if (result && !decompress_into(&stream, &info.array, place, result))
        Py_CLEAR(result);
    return result;
}
