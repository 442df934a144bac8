/* The module's functions on arrays and streams; shorthaul/_core.pyi has their signatures. */
#ifndef HAUL_PYTHON_FUNCTIONS_H
#define HAUL_PYTHON_FUNCTIONS_H

#include <Python.h>

PyObject *core_compress(PyObject *module, PyObject *arguments);
PyObject *core_compress_bound(PyObject *module, PyObject *object);
PyObject *core_decompress(PyObject *module, PyObject *arguments);
PyObject *core_inspect(PyObject *module, PyObject *blob);

PyObject *core_cuda_compress(PyObject *module, PyObject *arguments);
PyObject *core_cuda_compress_bound(PyObject *module, PyObject *layout);
PyObject *core_cuda_decompress(PyObject *module, PyObject *arguments);
PyObject *core_cuda_inspect(PyObject *module, PyObject *arguments);

PyObject *core_cuda_allocate(PyObject *module, PyObject *arguments);
PyObject *core_cuda_copy(PyObject *module, PyObject *arguments);
PyObject *core_cuda_download(PyObject *module, PyObject *arguments);
PyObject *core_cuda_upload(PyObject *module, PyObject *arguments);

PyObject *core_make_capsule(PyObject *module, PyObject *arguments);
PyObject *core_read_capsule(PyObject *module, PyObject *capsule);

#endif
