/* DLPack capsules, to and from the fields of `Tensor` in shorthaul/_dlpack.py. */
#include "dlpack.h"
#include "errors.h"
#include "functions.h"
#include "tuples.h"

#include <shorthaul/codec.h>

/* ---- Reading. The capsule is not renamed, so the memory stays for as long as it does. ---- */

static PyObject *tensor_to_python(const struct dlpack_tensor *tensor, uint64_t flags)
{
    PyObject *strides =
        tensor->strides ? integers_to_python(tensor->strides, tensor->rank) : Py_NewRef(Py_None);
    return Py_BuildValue("Ki(iii)NNK", (uintptr_t)tensor->data + tensor->byte_offset,
                         tensor->device_number, tensor->type_code, tensor->type_bits,
                         tensor->type_lanes, integers_to_python(tensor->shape, tensor->rank),
                         strides, flags);
}

PyObject *core_read_capsule(PyObject *Py_UNUSED(module), PyObject *capsule)
{
    if (PyCapsule_IsValid(capsule, DLPACK_LEGACY_NAME)) {
        const struct dlpack_legacy *legacy = PyCapsule_GetPointer(capsule, DLPACK_LEGACY_NAME);
        return tensor_to_python(&legacy->tensor, 0);
    }
    if (!PyCapsule_IsValid(capsule, DLPACK_VERSIONED_NAME)) {
        raise_error("ArgumentTypeError", "__dlpack__ gave %R, not an unused DLPack capsule",
                    capsule);
        return NULL;
    }
    const struct dlpack_versioned *versioned = PyCapsule_GetPointer(capsule, DLPACK_VERSIONED_NAME);
    if (versioned->major_version == DLPACK_MAJOR_VERSION)
        return tensor_to_python(&versioned->tensor, versioned->flags);
    raise_error("UnsupportedError", "the array speaks DLPack %u, not %d", versioned->major_version,
                DLPACK_MAJOR_VERSION);
    return NULL;
}

/* ---- Writing ---- */

/* What a consumer holds, through either of the two forms. */
struct loan {
    struct dlpack_legacy legacy;
    struct dlpack_versioned versioned;
    int64_t shape[HAUL_MAX_RANK], strides[HAUL_MAX_RANK];
    PyObject *owner;
};

/* A consumer may end its loan on any thread, and even after Python has finished. */
static void end_loan(struct loan *loan)
{
    if (Py_IsInitialized()) {
        PyGILState_STATE state = PyGILState_Ensure();
        Py_XDECREF(loan->owner);
        PyGILState_Release(state);
    }
    free(loan);
}

static void release_legacy(struct dlpack_legacy *legacy)
{
    end_loan(legacy->context);
}

static void release_versioned(struct dlpack_versioned *versioned)
{
    end_loan(versioned->context);
}

static void release_if_unused(PyObject *capsule)
{
    if (PyCapsule_IsValid(capsule, DLPACK_LEGACY_NAME))
        release_legacy(PyCapsule_GetPointer(capsule, DLPACK_LEGACY_NAME));
    else if (PyCapsule_IsValid(capsule, DLPACK_VERSIONED_NAME))
        release_versioned(PyCapsule_GetPointer(capsule, DLPACK_VERSIONED_NAME));
}

static bool describe_loan(PyObject *fields, struct loan *loan)
{
    struct dlpack_tensor tensor = {
        .device_type = DLPACK_CUDA, .shape = loan->shape, .strides = loan->strides};
    PyObject *shape, *strides;
    unsigned long long flags;
    if (!PyArg_ParseTuple(fields, "O&i(bbH)OOK", address_from_python, &tensor.data,
                          &tensor.device_number, &tensor.type_code, &tensor.type_bits,
                          &tensor.type_lanes, &shape, &strides, &flags) ||
        !axes_from_python(strides, loan->strides, &tensor.rank) ||
        !axes_from_python(shape, loan->shape, &tensor.rank))
        return false;
    loan->legacy = (struct dlpack_legacy){tensor, loan, release_legacy};
    loan->versioned =
        (struct dlpack_versioned){DLPACK_MAJOR_VERSION, 0, loan, release_versioned, flags, tensor};
    return true;
}

PyObject *core_make_capsule(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    PyObject *fields, *owner, *capsule = NULL;
    int versioned;
    if (!PyArg_ParseTuple(arguments, "OOp:make_capsule", &fields, &owner, &versioned))
        return NULL;
    struct loan *loan = malloc(sizeof *loan);
    if (!loan)
        return PyErr_NoMemory();
    loan->owner = Py_NewRef(owner);
    if (describe_loan(fields, loan))
        capsule = versioned
                      ? PyCapsule_New(&loan->versioned, DLPACK_VERSIONED_NAME, release_if_unused)
                      : PyCapsule_New(&loan->legacy, DLPACK_LEGACY_NAME, release_if_unused);
    if (!capsule)
        end_loan(loan);
    return capsule;
}
