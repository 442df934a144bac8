/* struct haul_settings as a tuple: (mode, bound, preset, fills, valid range or None, rewritable,
 * tile shape). */
#ifndef HAUL_PYTHON_SETTINGS_H
#define HAUL_PYTHON_SETTINGS_H

#include <Python.h>
#include <shorthaul/codec.h>

/* A converter for PyArg_ParseTuple's "O&", to a struct haul_settings. */
int settings_from_python(PyObject *tuple, void *result);

PyObject *settings_to_python(const struct haul_settings *settings);

#endif
