#include "settings.h"

#include "errors.h"
#include "names.h"
#include "tuples.h"

static bool read_fills(PyObject *fills, struct haul_settings *settings)
{
    Py_ssize_t count = PyTuple_Size(fills);
    if (count > HAUL_MAX_FILLS) {
        raise_error("ArgumentError", "%zd fill values is past the limit of %d", count,
                    HAUL_MAX_FILLS);
        return false;
    }
    for (Py_ssize_t index = 0; index < count; index++)
        settings->fills[settings->fill_count++] = PyFloat_AsDouble(PyTuple_GetItem(fills, index));
    return !PyErr_Occurred();
}

int settings_from_python(PyObject *tuple, void *result)
{
    struct haul_settings *settings = result;
    *settings = (struct haul_settings){0};
    const char *mode_name, *preset_name;
    PyObject *fills, *range;
    int mode, preset, rewritable;
    long long tile[3];
    if (!PyArg_ParseTuple(tuple, "sdsO!Op(LLL)", &mode_name, &settings->bound, &preset_name,
                          &PyTuple_Type, &fills, &range, &rewritable, &tile[0], &tile[1],
                          &tile[2]) ||
        !names_parse(&mode_names, mode_name, &mode) ||
        !names_parse(&preset_names, preset_name, &preset) || !read_fills(fills, settings))
        return false;
    settings->mode = mode;
    settings->preset = preset;
    settings->rewritable = rewritable;
    for (int axis = 0; axis < 3; axis++)
        settings->tile_shape[axis] = (uint64_t)tile[axis];
    settings->has_valid_range = range != Py_None;
    return range == Py_None ||
           PyArg_ParseTuple(range, "dd", &settings->valid_min, &settings->valid_max);
}

PyObject *settings_to_python(const struct haul_settings *settings)
{
    PyObject *fills = PyTuple_New(settings->fill_count);
    for (unsigned index = 0; fills && index < settings->fill_count; index++) {
        PyObject *fill = PyFloat_FromDouble(settings->fills[index]);
        if (!fill || PyTuple_SetItem(fills, index, fill) < 0)
            Py_CLEAR(fills);
    }
    PyObject *range = settings->has_valid_range
                          ? Py_BuildValue("dd", settings->valid_min, settings->valid_max)
                          : Py_NewRef(Py_None);
    return Py_BuildValue("sdsNNNN", mode_names.by_value[settings->mode], settings->bound,
                         preset_names.by_value[settings->preset], fills, range,
                         PyBool_FromLong(settings->rewritable),
                         integers_to_python((const int64_t *)settings->tile_shape, 3));
}
