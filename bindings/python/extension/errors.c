#include "errors.h"

#include <stdarg.h>

void raise_error(const char *class_name, const char *format, ...)
{
    PyObject *module = PyImport_ImportModule("shorthaul._errors");
    PyObject *exception = module ? PyObject_GetAttrString(module, class_name) : NULL;
    if (exception) {
        va_list arguments;
        va_start(arguments, format);
        PyErr_FormatV(exception, format, arguments);
        va_end(arguments);
    }
    Py_XDECREF(exception);
    Py_XDECREF(module);
}

static const char *class_name_for(enum haul_status status)
{
    switch (status) {
    case HAUL_BAD_ARGUMENT:
    case HAUL_NO_SPACE:
        return "ArgumentError";
    case HAUL_BAD_INPUT:
        return "InputError";
    case HAUL_DAMAGED:
        return "DamagedError";
    case HAUL_UNSUPPORTED:
        return "UnsupportedError";
    case HAUL_NO_MEMORY:
        return "OutOfMemoryError";
    default:
        return "Error";
    }
}

bool succeeded(enum haul_status status, const struct haul_error *error)
{
    if (status != HAUL_OK)
        raise_error(class_name_for(status), "%s", error->message);
    return status == HAUL_OK;
}
