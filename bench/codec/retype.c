#include "retype.h"

#include "base/bytes.h"
#include "support.h"
#include "support/number.h"

#include <math.h>
#include <stdlib.h>

struct scaling {
    double origin, scale, offset;
};

static struct scaling scaling_for(const struct sample *sample, enum haul_type type)
{
    if (!is_integer_type(type))
        return (struct scaling){0, 1, 0};
    const float *values = (const float *)sample->values;
    double least = INFINITY, levels = number_size(type) == 1 ? 250 : 60000;
    for (size_t at = 0; at < sample->size / sizeof *values; at++)
        least = fmin(least, values[at]);
    bool is_signed = number_of_bits(type, bits_of_number(type, -1)) < 0;
    return (struct scaling){least, levels / sample->range, is_signed ? -levels / 2 : 0};
}

void sample_retype(struct sample *sample, enum haul_type type)
{
    struct scaling scaling = scaling_for(sample, type);
    const float *field = (const float *)sample->values;
    size_t count = sample->size / sizeof *field, parts = part_count(type), size = number_size(type);
    char *values = allocate(count * haul_type_size(type));
    for (size_t at = 0; at < count * parts; at++) {
        double value = field[at % parts ? count - 1 - at / parts : at / parts];
        value = (value - scaling.origin) * scaling.scale + scaling.offset;
        put_integer((uint8_t *)values + at * size, bits_of_number(type, value), size);
    }
    free(sample->values);
    sample->values = values;
    sample->array.type = type;
    sample->size = count * haul_type_size(type);
    sample->range *= scaling.scale;
}
