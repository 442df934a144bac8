#include "names.h"

#include "errors.h"
#include "terms/names.h"

#include <shorthaul/gpu.h>

const struct names mode_names = {"mode", MODE_NAMES};
const struct names preset_names = {"preset", PRESET_NAMES};
const struct names backend_names = {"device", {[HAUL_CUDA] = "cuda", [HAUL_OPENCL] = "opencl"}};

enum {
    NAME_COUNT = sizeof mode_names.by_value / sizeof mode_names.by_value[0]
};

static int find(const struct names *names, const char *name)
{
    for (int value = 0; value < NAME_COUNT; value++)
        if (names->by_value[value] && strcmp(names->by_value[value], name) == 0)
            return value;
    return -1;
}

bool names_parse(const struct names *names, const char *name, int *value)
{
    *value = find(names, name);
    if (*value >= 0)
        return true;
    PyObject *choices = PyUnicode_FromString("");
    for (int choice = 0; choice < NAME_COUNT; choice++)
        if (names->by_value[choice])
            PyUnicode_AppendAndDel(&choices, PyUnicode_FromFormat(" %s", names->by_value[choice]));
    if (choices)
        raise_error("ArgumentError", "there is no %s '%s'; choose from:%U", names->topic, name,
                    choices);
    Py_XDECREF(choices);
    return false;
}
