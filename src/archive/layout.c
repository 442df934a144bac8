#include "archive/layout.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

_Static_assert(HAUL_NPY_MAX_RANK == HAUL_MAX_RANK, "shapes are copied whole");

static const char *describe_kind(const char *type)
{
    switch (type[0]) {
    case 'b':
        return "booleans";
    case 'i':
    case 'u':
        return "integers";
    case 'c':
        return "complex numbers";
    case 'f':
        return "floats of another width";
    case 'S':
    case 'U':
        return "strings";
    case 'O':
        return "Python objects";
    default:
        return "values of another type";
    }
}

enum haul_status haul_layout_from_npy(const struct haul_npy *npy, struct haul_array *array,
                                      struct haul_error *error)
{
    bool single = strcmp(npy->type, "f4") == 0;
    if (!single && strcmp(npy->type, "f8") != 0)
        return haul_fail(error, HAUL_BAD_INPUT,
                         "the array holds %s (dtype %s); only float32 and float64 are supported",
                         describe_kind(npy->type), npy->type);
    *array = (struct haul_array){
        .type = single ? HAUL_F32 : HAUL_F64,
        .rank = npy->rank,
        .fortran_order = npy->fortran_order,
        .big_endian = npy->big_endian,
    };
    memcpy(array->shape, npy->shape, sizeof array->shape);
    return HAUL_OK;
}

struct haul_npy haul_layout_to_npy(const struct haul_array *array)
{
    struct haul_npy npy = {
        .type = {'f', array->type == HAUL_F32 ? '4' : '8'},
        .big_endian = array->big_endian,
        .fortran_order = array->fortran_order,
        .rank = array->rank,
    };
    memcpy(npy.shape, array->shape, sizeof npy.shape);
    return npy;
}

bool haul_layout_same_shape(const struct haul_array *a, const struct haul_array *b)
{
    return a->rank == b->rank && memcmp(a->shape, b->shape, a->rank * sizeof *a->shape) == 0;
}

bool haul_layout_same_order(const struct haul_array *a, const struct haul_array *b)
{
    unsigned long_axes = 0;
    for (unsigned axis = 0; axis < a->rank; axis++)
        long_axes += a->shape[axis] > 1;
    return long_axes < 2 || a->fortran_order == b->fortran_order;
}

struct haul_layout_text haul_layout_describe(const struct haul_array *array)
{
    struct haul_layout_text result;
    size_t length = (size_t)snprintf(result.text, sizeof result.text, "%s%s",
                                     haul_type_name(array->type), array->rank ? "" : " scalar");
    for (unsigned axis = 0; axis < array->rank && length < sizeof result.text; axis++)
        length += (size_t)snprintf(result.text + length, sizeof result.text - length, "%c%" PRIu64,
                                   axis > 0 ? 'x' : ' ', array->shape[axis]);
    return result;
}
