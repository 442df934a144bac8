/* What Python calls the library's modes, presets and devices. */
#ifndef HAUL_PYTHON_NAMES_H
#define HAUL_PYTHON_NAMES_H

#include <Python.h>

#include <stdbool.h>

struct names {
    const char *topic;
    const char *by_value[8]; /* NULL where the enumeration has no such value */
};

extern const struct names mode_names;
extern const struct names preset_names;
extern const struct names backend_names;

/* Finds the value that has `name`, or raises an error that lists the choices. */
bool names_parse(const struct names *names, const char *name, int *value);

#endif
