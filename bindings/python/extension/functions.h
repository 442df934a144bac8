/* The module's functions on arrays and streams; shorthaul/_core.pyi has their signatures. */
#ifndef HAUL_PYTHON_FUNCTIONS_H
#define HAUL_PYTHON_FUNCTIONS_H

#include <Python.h>

PyObject *core_compress(PyObject *module, PyObject *arguments);
PyObject *core_compress_bound(PyObject *module, PyObject *object);
PyObject *core_decompress(PyObject *module, PyObject *arguments);
PyObject *core_inspect(PyObject *module, PyObject *blob);

#endif
