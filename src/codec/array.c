/* Types and array descriptions. */
#include "base/error.h"

#include <shorthaul/codec.h>

/* 256 TiB: above any single array, and far enough below 2^64 that sums of sizes cannot wrap. */
#define MAX_ARRAY_SIZE ((uint64_t)1 << 48)

size_t haul_type_size(enum haul_type type)
{
    return type == HAUL_F32 ? sizeof(float) : type == HAUL_F64 ? sizeof(double) : 0;
}

const char *haul_type_name(enum haul_type type)
{
    return type == HAUL_F32 ? "f32" : type == HAUL_F64 ? "f64" : NULL;
}

enum haul_status haul_array_size(const struct haul_array *array, size_t *size,
                                 struct haul_error *error)
{
    uint64_t bytes = haul_type_size(array->type);
    if (bytes == 0)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "type %d is neither f32 nor f64", array->type);
    if (array->rank > HAUL_MAX_RANK)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the array has %u axes; the limit is %d",
                         array->rank, HAUL_MAX_RANK);
    bool empty = false;
    for (unsigned axis = 0; axis < array->rank; axis++) {
        if (array->shape[axis] == 0)
            empty = true;
        else if (__builtin_mul_overflow(bytes, array->shape[axis], &bytes) ||
                 bytes > MAX_ARRAY_SIZE)
            return haul_fail(error, HAUL_BAD_ARGUMENT, "the shape is past the limit of 256 TiB");
    }
    *size = empty ? 0 : bytes;
    return HAUL_OK;
}
