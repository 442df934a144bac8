#include "field.h"

#include <stdio.h>
#include <stdlib.h>

void fail(const char *condition)
{
    fprintf(stderr, "failed: %s\n", condition);
    exit(EXIT_FAILURE);
}

const struct field *field_read(char *const arguments[3])
{
    static struct field field;
    FILE *file = fopen(arguments[0], "rb");
    REQUIRE(file && fread(field.values, sizeof field.values, 1, file) == 1);
    fclose(file);

    struct haul_settings settings = {.mode = HAUL_ABSOLUTE, .bound = strtod(arguments[1], NULL)};
    REQUIRE(haul_hdf5_parameters(&settings, field.parameters, &field.parameter_count, NULL) ==
            HAUL_OK);
    field.fill = strtof(arguments[2], NULL);
    return &field;
}
