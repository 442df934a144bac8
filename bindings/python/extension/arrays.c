#include "arrays.h"

#include "errors.h"
#include "names.h"
#include "settings.h"
#include "tuples.h"

/* A format is a type's character, after an optional one for the byte order. */
static bool read_format(const char *format, struct haul_array *array)
{
    array->big_endian = *format == '>' || *format == '!' || (PY_BIG_ENDIAN && *format != '<');
    int type = names_find(&type_names, format + strspn(format, "@=<>!"));
    if (type < 0)
        return false;
    array->type = type;
    return true;
}

static void refuse_type(PyObject *object)
{
    PyErr_Clear(); /* NumPy refuses to lend some types, such as dates, at all */
    PyObject *dtype = PyObject_GetAttrString(object, "dtype");
    if (dtype)
        raise_error("ArgumentTypeError", "the values are %S, not float32 or float64", dtype);
    Py_XDECREF(dtype);
}

bool view_array(PyObject *object, Py_buffer *view, struct haul_array *array)
{
    if (PyObject_GetBuffer(object, view, PyBUF_RECORDS_RO) < 0 ||
        !read_format(view->format, array)) {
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
    char dtype[] = {array->big_endian ? '>' : '<', *type_names.by_value[array->type], '\0'};
    return Py_BuildValue("Nss", shape, dtype, array->fortran_order ? "F" : "C");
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
    if (read_format(dtype, array))
        return true;
    raise_error("ArgumentTypeError", "the values are '%s', not float32 or float64", dtype);
    return false;
}

PyObject *info_to_python(const struct haul_info *info)
{
    return Py_BuildValue("NNdsI", layout_to_python(&info->array),
                         settings_to_python(&info->settings), info->absolute_bound, info->stages,
                         info->version);
}
