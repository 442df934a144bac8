/* Reading a stream: its header alone, or its values. */
#include "arrays.h"
#include "errors.h"
#include "functions.h"
#include "tuples.h"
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
    return array->type == wanted->type &&
           (array->big_endian == wanted->big_endian || view->itemsize == 1) &&
           array->rank == wanted->rank &&
           memcmp(array->shape, wanted->shape, array->rank * sizeof *array->shape) == 0 &&
           PyBuffer_IsContiguous(view, wanted->fortran_order ? 'F' : 'C');
}

static bool view_output(PyObject *out, const struct haul_array *wanted, Py_buffer *view)
{
    struct haul_array array;
    if (wanted->type == HAUL_BF16 && wanted->big_endian) {
        raise_error("UnsupportedError",
                    "the values are big-endian bf16, which NumPy cannot express");
        return false;
    }
    if (!view_array(out, view, &array))
        return false;
    if (has_layout(view, &array, wanted))
        return true;
    PyObject *found = layout_to_python(&array);
    PyObject *needed = found ? layout_to_python(wanted) : NULL;
    if (needed)
        raise_error("ArgumentError", "out has the shape, type and order %R, but the result has %R",
                    found, needed);
    Py_XDECREF(found);
    Py_XDECREF(needed);
    return false;
}

/* A part of an array. */
struct region {
    bool given;
    uint64_t start[HAUL_MAX_RANK], count[HAUL_MAX_RANK];
};

/* Reads None, or (start, count, shape), and gives `array` that shape. */
static bool region_from_python(PyObject *box, struct region *region, struct haul_array *array)
{
    region->given = box != Py_None;
    if (!region->given)
        return true;
    PyObject *start, *count, *shape;
    int32_t rank;
    if (!PyArg_ParseTuple(box, "OOO", &start, &count, &shape) ||
        !axes_from_python(start, (int64_t *)region->start, &rank) ||
        !axes_from_python(count, (int64_t *)region->count, &rank) ||
        !axes_from_python(shape, (int64_t *)array->shape, &rank))
        return false;
    array->rank = (unsigned)rank;
    return true;
}

static bool decompress_into(const Py_buffer *stream, const struct haul_array *array,
                            const struct region *region, struct place place, PyObject *out)
{
    SCOPED_VIEW values = {0};
    struct worker worker;
    if (!view_output(out, array, &values) || !check_output(&values, stream) ||
        !worker_take(place, &worker))
        return false;
    struct haul_error error;
    PyThreadState *thread = PyEval_SaveThread();
    size_t size = (size_t)stream->len, capacity = (size_t)values.len;
    enum haul_status status =
        region->given
            ? haul_decompress_region(worker.codec, stream->buf, size, region->start, region->count,
                                     values.buf, capacity, &error)
            : haul_decompress(worker.codec, stream->buf, size, values.buf, capacity, &error);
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
    PyObject *blob, *out, *allocate, *box;
    struct region region = {0};
    struct place place;
    if (!PyArg_ParseTuple(arguments, "OiO&OOO:decompress", &blob, &place.threads,
                          device_from_python, &place, &out, &allocate, &box) ||
        !view_stream(blob, &stream, &info) || !region_from_python(box, &region, &info.array))
        return NULL;
    PyObject *result = out == Py_None ? new_array(allocate, &info.array) : Py_NewRef(out);
    if (result && !decompress_into(&stream, &info.array, &region, place, result))
        Py_CLEAR(result);
    return result;
}
