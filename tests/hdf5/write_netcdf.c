/* write_netcdf VALUES BOUND FILL OUTPUT: appends rows along an unlimited dimension. */
#include "field.h"

#include <netcdf.h>
#include <netcdf_filter.h>

#define ROWS_AT_ONCE 4

static void create(const char *path, const struct field *field)
{
    int file, dimensions[2], variable;
    REQUIRE(nc_create(path, NC_NETCDF4 | NC_NOCLOBBER, &file) == NC_NOERR);
    REQUIRE(nc_def_dim(file, "row", NC_UNLIMITED, &dimensions[0]) == NC_NOERR);
    REQUIRE(nc_def_dim(file, "column", COLUMNS, &dimensions[1]) == NC_NOERR);
    REQUIRE(nc_def_var(file, "field", NC_FLOAT, 2, dimensions, &variable) == NC_NOERR);
    REQUIRE(nc_def_var_chunking(file, variable, NC_CHUNKED,
                                (size_t[]){CHUNK_ROWS, CHUNK_COLUMNS}) == NC_NOERR);
    REQUIRE(nc_def_var_fill(file, variable, NC_FILL, &field->fill) == NC_NOERR);
    REQUIRE(nc_def_var_filter(file, variable, HAUL_HDF5_FILTER, field->parameter_count,
                              field->parameters) == NC_NOERR);
    REQUIRE(nc_close(file) == NC_NOERR);
}

static void append(const char *path, const struct field *field, size_t row)
{
    int file, variable;
    REQUIRE(nc_open(path, NC_WRITE, &file) == NC_NOERR);
    REQUIRE(nc_inq_varid(file, "field", &variable) == NC_NOERR);
    REQUIRE(nc_put_vara_float(file, variable, (size_t[]){row, 0}, (size_t[]){ROWS_AT_ONCE, COLUMNS},
                              &field->values[row * COLUMNS]) == NC_NOERR);
    REQUIRE(nc_close(file) == NC_NOERR);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 5);
    const struct field *field = field_read(argv + 1);
    create(argv[4], field);
    for (size_t row = 0; row < ROWS; row += ROWS_AT_ONCE)
        append(argv[4], field, row);
    return 0;
}
