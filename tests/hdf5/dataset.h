/* Included by programs that link different builds of HDF5, so it is compiled with each. */
#ifndef TESTS_HDF5_DATASET_H
#define TESTS_HDF5_DATASET_H

#include "field.h"

#include <hdf5.h>

static inline hid_t dataset_create(hid_t file, const struct field *field)
{
    hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    REQUIRE(H5Pset_chunk(creation, 2, (hsize_t[]){CHUNK_ROWS, CHUNK_COLUMNS}) >= 0);
    REQUIRE(H5Pset_fill_value(creation, H5T_NATIVE_FLOAT, &field->fill) >= 0);
    REQUIRE(H5Pset_filter(creation, HAUL_HDF5_FILTER, H5Z_FLAG_MANDATORY, field->parameter_count,
                          field->parameters) >= 0);
    hid_t space = H5Screate_simple(2, (hsize_t[]){ROWS, COLUMNS}, NULL);
    hid_t dataset =
        H5Dcreate2(file, "field", H5T_NATIVE_FLOAT, space, H5P_DEFAULT, creation, H5P_DEFAULT);
    REQUIRE(dataset >= 0 && H5Sclose(space) >= 0 && H5Pclose(creation) >= 0);
    return dataset;
}

/* Writes every `stride`th row, from `first`: a part of each chunk. */
static inline void dataset_write_rows(hid_t dataset, const struct field *field, hsize_t first,
                                      hsize_t stride, hid_t transfer)
{
    hid_t rows = H5Dget_space(dataset);
    hsize_t count = (ROWS - first + stride - 1) / stride;
    REQUIRE(H5Sselect_hyperslab(rows, H5S_SELECT_SET, (hsize_t[]){first, 0}, (hsize_t[]){stride, 1},
                                (hsize_t[]){count, COLUMNS}, NULL) >= 0);
    REQUIRE(H5Dwrite(dataset, H5T_NATIVE_FLOAT, rows, rows, transfer, field->values) >= 0);
    REQUIRE(H5Sclose(rows) >= 0);
}

#endif
