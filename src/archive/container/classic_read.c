/* The variables of a classic netCDF file. */
#include "archive/container/classic.h"
#include "base/integers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum haul_status haul_classic_check(int code, const char *file, const char *object,
                                    struct haul_error *error)
{
    if (code == NC_NOERR)
        return HAUL_OK;
    return haul_fail(error, HAUL_BAD_INPUT, "%s: %s%s%s", file, object ? object : "",
                     object ? ": " : "", nc_strerror(code));
}

/* libnetcdf reads zeros past the end of a truncated file, so the listing adds up the least that a
 * whole file takes: its fields of four bytes, its names and attributes, and its values. */
struct listing {
    struct container *container;
    int file;
    uint64_t least_size;
};

static void count_entry(struct listing *listing, const char *name, size_t fields, size_t bytes)
{
    listing->least_size += 4 * (1 + divide_up(strlen(name), 4) + fields + divide_up(bytes, 4));
}

/* `variable` is NULL for the file's own. */
static int list_attribute(struct listing *listing, int owner, int position,
                          struct variable *variable)
{
    char name[NC_MAX_NAME + 1];
    nc_type type;
    size_t count, size;
    NC_TRY(nc_inq_attname(listing->file, owner, position, name));
    NC_TRY(nc_inq_att(listing->file, owner, name, &type, &count));
    NC_TRY(nc_inq_type(listing->file, type, NULL, &size));
    count_entry(listing, name, 2, count * size);
    if (!variable)
        return NC_NOERR;
    struct attribute *attribute = haul_variable_add(variable, name);
    if (!attribute)
        return NC_ENOMEM;
    if (type == NC_CHAR) {
        attribute->text = calloc(count + 1, 1);
        return attribute->text ? nc_get_att_text(listing->file, owner, name, attribute->text)
                               : NC_ENOMEM;
    }
    attribute->count = count;
    return count <= MAX_ATTRIBUTE_NUMBERS
               ? nc_get_att_double(listing->file, owner, name, attribute->numbers)
               : NC_NOERR;
}

static int list_shape(int file, int number, struct variable *variable)
{
    int rank, dimensions[MAX_AXES];
    NC_TRY(nc_inq_varndims(file, number, &rank));
    if (rank > MAX_AXES)
        return NC_EMAXDIMS;
    NC_TRY(nc_inq_vardimid(file, number, dimensions));
    variable->array.rank = (unsigned)rank;
    for (int axis = 0; axis < rank; axis++) {
        char name[NC_MAX_NAME + 1];
        NC_TRY(nc_inq_dim(file, dimensions[axis], name, &variable->array.shape[axis]));
        if (__builtin_mul_overflow(variable->size, variable->array.shape[axis], &variable->size))
            return NC_EVARSIZE;
        variable->is_coordinate |= strcmp(name, variable->name) == 0;
    }
    return NC_NOERR;
}

/* The types of the classic formats, but for text, with their default fills. */
static const struct {
    enum haul_type type;
    union {
        float f32;
        double f64;
        int64_t integer; /* a narrower one is its first bytes */
    } fill;
} numeric_types[] = {
    [NC_BYTE] = {HAUL_I8, {.integer = NC_FILL_BYTE}},
    [NC_UBYTE] = {HAUL_U8, {.integer = NC_FILL_UBYTE}},
    [NC_SHORT] = {HAUL_I16, {.integer = NC_FILL_SHORT}},
    [NC_USHORT] = {HAUL_U16, {.integer = NC_FILL_USHORT}},
    [NC_INT] = {HAUL_I32, {.integer = NC_FILL_INT}},
    [NC_UINT] = {HAUL_U32, {.integer = NC_FILL_UINT}},
    [NC_INT64] = {HAUL_I64, {.integer = NC_FILL_INT64}},
    [NC_UINT64] = {HAUL_U64, {.integer = (int64_t)NC_FILL_UINT64}},
    [NC_FLOAT] = {HAUL_F32, {.f32 = NC_FILL_FLOAT}},
    [NC_DOUBLE] = {HAUL_F64, {.f64 = NC_FILL_DOUBLE}},
};

static int list_numbers(int file, int number, nc_type type, struct variable *variable)
{
    if (type < NC_BYTE || type > NC_UINT64)
        return NC_EBADTYPE;
    variable->is_numeric = variable->is_typed = true;
    variable->array.type = numeric_types[type].type;
    memcpy(variable->blank, &numeric_types[type].fill, haul_type_size(variable->array.type));
    nc_type fill_type;
    size_t count;
    variable->has_fill = nc_inq_att(file, number, "_FillValue", &fill_type, &count) != NC_NOERR;
    bool replaces_default = !variable->has_fill && fill_type == type && count == 1;
    return replaces_default ? nc_get_att(file, number, "_FillValue", variable->blank) : NC_NOERR;
}

static int list_variable(struct listing *listing, int number)
{
    char name[NC_MAX_NAME + 1];
    nc_type type;
    int attribute_count;
    NC_TRY(nc_inq_var(listing->file, number, name, &type, NULL, NULL, &attribute_count));
    struct variable *variable = haul_container_add(listing->container, name);
    if (!variable)
        return NC_ENOMEM;
    variable->place = (uint64_t)number;
    NC_TRY(nc_inq_type(listing->file, type, NULL, &variable->size));
    NC_TRY(list_shape(listing->file, number, variable));
    variable->stored_size = variable->size;
    count_entry(listing, name, 6 + variable->array.rank, 0);
    listing->least_size += variable->size;
    for (int attribute = 0; attribute < attribute_count; attribute++)
        NC_TRY(list_attribute(listing, number, attribute, variable));
    return type == NC_CHAR ? NC_NOERR : list_numbers(listing->file, number, type, variable);
}

static int list_file(struct listing *listing)
{
    int dimension_count, variable_count, attribute_count;
    NC_TRY(nc_inq(listing->file, &dimension_count, &variable_count, &attribute_count, NULL));
    count_entry(listing, "", 7, 0);
    for (int dimension = 0; dimension < dimension_count; dimension++) {
        char name[NC_MAX_NAME + 1];
        NC_TRY(nc_inq_dimname(listing->file, dimension, name));
        count_entry(listing, name, 1, 0);
    }
    for (int attribute = 0; attribute < attribute_count; attribute++)
        NC_TRY(list_attribute(listing, NC_GLOBAL, attribute, NULL));
    for (int variable = 0; variable < variable_count; variable++)
        NC_TRY(list_variable(listing, variable));
    return NC_NOERR;
}

static enum haul_status open_file(struct container *container, uint64_t file_size,
                                  struct haul_error *error)
{
    /* libnetcdf would take some names for URLs, but not one that is resolved. */
    char *path = realpath(container->path, NULL);
    struct listing listing = {.container = container};
    int code = path ? nc_open(path, NC_NOWRITE, &listing.file) : NC_ENOMEM;
    free(path);
    HAUL_TRY(haul_classic_check(code, container->name, "not a sound netCDF file", error));
    container->handle = listing.file;
    HAUL_TRY(haul_classic_check(list_file(&listing), container->name, NULL, error));
    if (file_size < listing.least_size)
        return haul_fail(error, HAUL_DAMAGED,
                         "%s is truncated: it has %" PRIu64 " bytes, but its header needs %" PRIu64,
                         container->name, file_size, listing.least_size);
    return HAUL_OK;
}

static enum haul_status read_slab(struct container *container, const struct variable *variable,
                                  const struct slab *slab, void *values, struct haul_error *error)
{
    int file = (int)container->handle, number = (int)variable->place;
    int code = nc_get_vara(file, number, slab->start, slab->count, values);
    return haul_classic_check(code, container->name, variable->name, error);
}

static void close_file(struct container *container)
{
    nc_close((int)container->handle);
}

/* No variable is sparse. */
const struct container_kind haul_classic_kind = {open_file, read_slab, NULL, close_file};
