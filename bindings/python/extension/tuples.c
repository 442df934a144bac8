#include "tuples.h"

#include "errors.h"

int address_from_python(PyObject *integer, void *result)
{
    *(void **)result = PyLong_AsVoidPtr(integer);
    return !PyErr_Occurred();
}

PyObject *integers_to_python(const int64_t *integers, Py_ssize_t count)
{
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t index = 0; tuple && index < count; index++) {
        PyObject *integer = PyLong_FromLongLong(integers[index]);
        if (!integer || PyTuple_SetItem(tuple, index, integer) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

bool axes_from_python(PyObject *tuple, int64_t axes[HAUL_MAX_RANK], int32_t *rank)
{
    Py_ssize_t count = PyTuple_Size(tuple);
    if (count > HAUL_MAX_RANK) {
        raise_error("ArgumentError", "%zd axes is past the limit of %d", count, HAUL_MAX_RANK);
        return false;
    }
    *rank = (int32_t)count;
    for (Py_ssize_t axis = 0; axis < count; axis++)
        axes[axis] = PyLong_AsLongLong(PyTuple_GetItem(tuple, axis));
    return !PyErr_Occurred();
}
