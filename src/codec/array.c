/* Types and array descriptions. */
#include "base/error.h"
#include "codec/types.h"

/* 256 TiB: above any single array, and far enough below 2^64 that sums of sizes cannot wrap. */
#define MAX_ARRAY_SIZE ((uint64_t)1 << 48)

static const char *const names[] = {
    [HAUL_F32] = "f32", [HAUL_F64] = "f64",   [HAUL_F16] = "f16", [HAUL_BF16] = "bf16",
    [HAUL_C64] = "c64", [HAUL_C128] = "c128", [HAUL_I8] = "i8",   [HAUL_U8] = "u8",
    [HAUL_I16] = "i16", [HAUL_U16] = "u16",   [HAUL_I32] = "i32", [HAUL_U32] = "u32",
    [HAUL_I64] = "i64", [HAUL_U64] = "u64",
};

const char *haul_type_name(enum haul_type type)
{
    return (unsigned)type < sizeof names / sizeof *names ? names[type] : NULL;
}

size_t haul_type_size(enum haul_type type)
{
    if (!haul_type_name(type))
        return 0;
    const struct number_type *number = haul_number_type(type);
    return number->type == type ? number->size : 2 * number->size;
}

enum haul_status haul_array_size(const struct haul_array *array, size_t *size,
                                 struct haul_error *error)
{
    uint64_t bytes = haul_type_size(array->type);
    if (bytes == 0)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "there is no type %d", array->type);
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
