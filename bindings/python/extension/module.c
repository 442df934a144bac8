/* shorthaul._core: its table of functions, and those that only pass a value on. */
#include "errors.h"
#include "functions.h"
#include "settings.h"
#include "workers.h"

#include <shorthaul/hdf5.h>

static PyObject *core_hdf5_parameters(PyObject *Py_UNUSED(module), PyObject *tuple)
{
    struct haul_settings settings;
    struct haul_error error;
    unsigned parameters[HAUL_HDF5_MAX_PARAMETERS];
    size_t count;
    if (!settings_from_python(tuple, &settings) ||
        !succeeded(haul_hdf5_parameters(&settings, parameters, &count, &error), &error))
        return NULL;
    return PyBytes_FromStringAndSize((char *)parameters, (Py_ssize_t)(count * sizeof *parameters));
}

static PyObject *core_hdf5_filter_class(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    return PyLong_FromVoidPtr((void *)haul_hdf5_filter_class());
}

static PyObject *core_reset_after_fork(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    workers_reset_after_fork();
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"compress", core_compress, METH_VARARGS, NULL},
    {"compress_bound", core_compress_bound, METH_O, NULL},
    {"decompress", core_decompress, METH_VARARGS, NULL},
    {"inspect", core_inspect, METH_O, NULL},
    {"cuda_compress", core_cuda_compress, METH_VARARGS, NULL},
    {"cuda_compress_bound", core_cuda_compress_bound, METH_O, NULL},
    {"cuda_decompress", core_cuda_decompress, METH_VARARGS, NULL},
    {"cuda_inspect", core_cuda_inspect, METH_VARARGS, NULL},
    {"cuda_allocate", core_cuda_allocate, METH_VARARGS, NULL},
    {"cuda_copy", core_cuda_copy, METH_VARARGS, NULL},
    {"cuda_download", core_cuda_download, METH_VARARGS, NULL},
    {"cuda_upload", core_cuda_upload, METH_VARARGS, NULL},
    {"make_capsule", core_make_capsule, METH_VARARGS, NULL},
    {"read_capsule", core_read_capsule, METH_O, NULL},
    {"hdf5_parameters", core_hdf5_parameters, METH_O, NULL},
    {"hdf5_filter_class", core_hdf5_filter_class, METH_NOARGS, NULL},
    {"reset_after_fork", core_reset_after_fork, METH_NOARGS, NULL},
    {0},
};

/* A size of -1 tells Python that the module has global state, the idle codecs, and needs the GIL.
 */
static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "shorthaul._core",
    .m_size = -1,
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddStringConstant(module, "VERSION", haul_version()) < 0 ||
                   PyModule_AddIntConstant(module, "HDF5_FILTER", HAUL_HDF5_FILTER) < 0))
        Py_CLEAR(module);
    return module;
}
