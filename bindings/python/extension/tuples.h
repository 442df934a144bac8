/* Addresses and rows of integers, to and from Python. Each raises an exception when it fails. */
#ifndef HAUL_PYTHON_TUPLES_H
#define HAUL_PYTHON_TUPLES_H

#include <Python.h>
#include <shorthaul/codec.h>

/* A converter for PyArg_ParseTuple's "O&", from an integer to a void *. */
int address_from_python(PyObject *integer, void *result);

PyObject *integers_to_python(const int64_t *integers, Py_ssize_t count);

/* Reads a tuple that has an integer for each axis of an array. */
bool axes_from_python(PyObject *tuple, int64_t axes[HAUL_MAX_RANK], int32_t *rank);

#endif
