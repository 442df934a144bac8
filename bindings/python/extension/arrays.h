/* NumPy arrays and other buffers, through the buffer protocol, so that no NumPy ABI is involved.
 * Each function raises an exception when it fails. */
#ifndef HAUL_PYTHON_ARRAYS_H
#define HAUL_PYTHON_ARRAYS_H

#include <Python.h>
#include <shorthaul/codec.h>

/* Declares a view that is released when it leaves its scope, whether or not it was filled. */
#define SCOPED_VIEW __attribute__((cleanup(PyBuffer_Release))) Py_buffer

/* Views a NumPy array that is contiguous in either order, and describes it. */
bool view_array(PyObject *object, Py_buffer *view, struct haul_array *array);

/* Views any contiguous buffer as bytes. `name` is the argument's, for messages. */
bool view_bytes(PyObject *object, const char *name, Py_buffer *view);

/* Checks that `out` can be written, and without harm to `input`. */
bool check_output(const Py_buffer *out, const Py_buffer *input);

/* (shape, dtype, order), the arguments with which numpy.empty makes such an array. The dtype is
 * a string such as "<f4". */
PyObject *layout_to_python(const struct haul_array *array);

/* Its inverse: a converter for PyArg_ParseTuple's "O&", to a struct haul_array. */
int layout_from_python(PyObject *tuple, void *result);

/* (layout, settings, absolute bound, stages, version). The tile is the one in use. */
PyObject *info_to_python(const struct haul_info *info);

#endif
