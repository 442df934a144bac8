/* Raises the exceptions of shorthaul/_errors.py. */
#ifndef HAUL_PYTHON_ERRORS_H
#define HAUL_PYTHON_ERRORS_H

#include <Python.h>
#include <shorthaul/base.h>

#include <stdbool.h>

/* `format` is that of PyUnicode_FromFormat. */
void raise_error(const char *class_name, const char *format, ...);

/* Whether `status` is HAUL_OK; otherwise raises its exception, with the library's message. */
bool succeeded(enum haul_status status, const struct haul_error *error);

#endif
