/* What the writers share: the field that the test gives them, and the filter's parameters. */
#ifndef TESTS_HDF5_FIELD_H
#define TESTS_HDF5_FIELD_H

#include <shorthaul/hdf5.h>

/* Chunks overhang both edges. */
enum {
    ROWS = 100,
    COLUMNS = 150,
    CHUNK_ROWS = 32,
    CHUNK_COLUMNS = 64,
};

struct field {
    float values[ROWS * COLUMNS];
    float fill;
    unsigned parameters[HAUL_HDF5_MAX_PARAMETERS];
    size_t parameter_count;
};

/* `arguments` are the path of the raw values, the bound and the fill. */
const struct field *field_read(char *const arguments[3]);

/* Ends the program unless `condition` holds. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition))
_Noreturn void fail(const char *condition);

#endif
