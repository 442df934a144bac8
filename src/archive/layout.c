#include "archive/layout.h"

#include "base/error.h"
#include "codec/tiling.h"
#include "terms/kinds.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(HAUL_NPY_MAX_RANK == HAUL_MAX_RANK, "shapes are copied whole");

static const char *describe_kind(const char *type)
{
    switch (type[0]) {
    case 'b':
        return "booleans";
    case 'c':
    case 'f':
        return "floats of more than 64 bits";
    case 'm':
    case 'M':
        return "times";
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
    char *end;
    enum haul_type type = type_of_kind(npy->type[0], strtoul(npy->type + 1, &end, 10));
    if (!type || *end)
        return haul_fail(error, HAUL_BAD_INPUT, "the array holds %s (dtype %s), not " KNOWN_TYPES,
                         describe_kind(npy->type), npy->type);
    *array = (struct haul_array){
        .type = type,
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
        .big_endian = array->big_endian,
        .fortran_order = array->fortran_order,
        .rank = array->rank,
    };
    snprintf(npy.type, sizeof npy.type, "%c%zu", kind_of(array->type), haul_type_size(array->type));
    memcpy(npy.shape, array->shape, sizeof npy.shape);
    return npy;
}

struct haul_array haul_layout_in_three_axes(const struct haul_array *array)
{
    struct tiling tiling;
    haul_tiling_choose(array, &(struct haul_settings){0}, &tiling, NULL); /* defaults never fail */
    struct haul_array seen = {array->type, AXES, .big_endian = array->big_endian};
    memcpy(seen.shape, tiling.extent, sizeof tiling.extent);
    return seen;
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
