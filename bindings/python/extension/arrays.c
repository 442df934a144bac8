#include "arrays.h"

#include "errors.h"
#include "settings.h"
#include "terms/kinds.h"
#include "tuples.h"

/* `code` is one of the struct module, whose sizes depend on the platform. */
static int kind_of_code(const char *code)
{
    if (strcmp(code, "2x") == 0)
        return KIND_BFLOAT;
    if (strcmp(code, "Zf") == 0 || strcmp(code, "Zd") == 0)
        return KIND_COMPLEX;
    if (strlen(code) != 1)
        return 0;
    if (strchr("efd", *code))
        return KIND_FLOAT;
    return strchr("bhilq", *code) ? KIND_SIGNED : strchr("BHILQ", *code) ? KIND_UNSIGNED : 0;
}

/* A format is a type's code, after an optional character for the byte order. */
static bool read_format(const Py_buffer *view, struct haul_array *array)
{
    const char *format = view->format;
    array->big_endian = *format == '>' || *format == '!' || (PY_BIG_ENDIAN && *format != '<');
    array->type =
        type_of_kind(kind_of_code(format + strspn(format, "@=<>!")), (size_t)view->itemsize);
    return array->type != 0;
}

static void refuse_type(PyObject *object)
{
    PyErr_Clear(); /* NumPy refuses to lend some types, such as dates, at all */
    PyObject *dtype = PyObject_GetAttrString(object, "dtype");
    if (dtype)
        raise_error("ArgumentTypeError", "the values are %S, not " KNOWN_TYPES, dtype);
    Py_XDECREF(dtype);
}

bool view_array(PyObject *object, Py_buffer *view, struct haul_array *array)
{
    if (PyObject_GetBuffer(object, view, PyBUF_RECORDS_RO) < 0 || !read_format(view, array)) {
        refuse_type(object);
        return false;
    }
    array->fortran_order = !PyBuffer_IsContiguous(view, 'C');
    if (array->fortran_order && !PyBuffer_IsContiguous(view, 'F')) {
        raise_error("ArgumentError", "the array is not contiguous");
        return false;
    }
    _Static_assert(PyBUF_MAX_NDIM <= HAUL_MAX_RANK, "every buffer's shape fits");
    array->rank = (unsigned)view->ndim;
    for (unsigned axis = 0; axis < array->rank; axis++)
        array->shape[axis] = (uint64_t)view->shape[axis];
    return true;
}

bool view_bytes(PyObject *object, const char *name, Py_buffer *view)
{
    if (PyObject_GetBuffer(object, view, PyBUF_SIMPLE) == 0)
        return true;
    PyErr_Clear();
    raise_error("ArgumentTypeError", "%s must be a contiguous buffer, and this %s is not", name,
                Py_TYPE(object)->tp_name);
    return false;
}

static bool overlap(const Py_buffer *first, const Py_buffer *second)
{
    uintptr_t first_start = (uintptr_t)first->buf, second_start = (uintptr_t)second->buf;
    return first_start < second_start + (size_t)second->len &&
           second_start < first_start + (size_t)first->len;
}

bool check_output(const Py_buffer *out, const Py_buffer *input)
{
    if (!out->readonly && !overlap(out, input))
        return true;
    raise_error("ArgumentError", out->readonly ? "out is read-only" : "out overlaps the input");
    return false;
}

PyObject *layout_to_python(const struct haul_array *array)
{
    PyObject *shape = integers_to_python((const int64_t *)array->shape, array->rank);
    PyObject *dtype = PyUnicode_FromFormat("%c%c%zu", array->big_endian ? '>' : '<',
                                           kind_of(array->type), haul_type_size(array->type));
    return Py_BuildValue("NNs", shape, dtype, array->fortran_order ? "F" : "C");
}

int layout_from_python(PyObject *tuple, void *result)
{
    struct haul_array *array = result;
    PyObject *shape;
    const char *dtype, *order;
    int32_t rank;
    if (!PyArg_ParseTuple(tuple, "Oss", &shape, &dtype, &order) ||
        !axes_from_python(shape, (int64_t *)array->shape, &rank))
        return false;
    array->rank = (unsigned)rank;
    array->fortran_order = *order == 'F';
    array->big_endian = *dtype == '>';
    array->type = strlen(dtype) > 2 ? type_of_kind(dtype[1], strtoul(dtype + 2, NULL, 10)) : 0;
    if (array->type)
        return true;
    raise_error("ArgumentTypeError", "the values are '%s', not " KNOWN_TYPES, dtype);
    return false;
}

PyObject *info_to_python(const struct haul_info *info)
{
    struct haul_settings settings = info->settings;
    memcpy(settings.tile_shape, info->tile_shape, sizeof settings.tile_shape);
    return Py_BuildValue("NNdsI", layout_to_python(&info->array), settings_to_python(&settings),
                         info->absolute_bound, info->stages, info->version);
}
