/* What Python calls the library's modes, presets, devices and types. A new one is a line in
 * names.c. */
#ifndef HAUL_PYTHON_NAMES_H
#define HAUL_PYTHON_NAMES_H

#include <Python.h>

#include <stdbool.h>

struct names {
    const char *topic;
    const char *by_value[16]; /* NULL where the enumeration has no such value */
};

extern const struct names mode_names;
extern const struct names preset_names;
extern const struct names backend_names;
/* The characters that NumPy and the buffer protocol share. */
extern const struct names type_names;

/* The value that has `name`, or -1. */
int names_find(const struct names *names, const char *name);

/* The same, but raises an error that lists the choices. */
bool names_parse(const struct names *names, const char *name, int *value);

#endif
