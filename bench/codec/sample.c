#include "sample.h"

#include "archive/difference.h"
#include "archive/reader.h"
#include "support.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct haul_difference measure(const struct sample *sample, const void *other, double fill)
{
    struct haul_settings settings = {.fill_count = fill != 0, .fills = {fill}};
    struct haul_difference difference;
    haul_difference_start(&difference, &sample->array, &sample->array);
    haul_difference_declare(&difference, &settings);
    haul_difference_add(&difference, sample->values, other,
                        sample->count * sample->size / haul_type_size(sample->array.type));
    return difference;
}

struct sample sample_load(const char *folder, const struct field *field)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.npy", folder, field->name);
    struct haul_error error;
    struct haul_reader reader;
    check(haul_reader_open(&reader, path, 1, &error), &error);
    check(haul_reader_start(&reader, NULL, NULL, &error), &error);
    struct sample sample = {
        .name = field->name, .array = reader.array, .count = 1, .mode = HAUL_ABSOLUTE};
    const void *values;
    check(haul_reader_next(&reader, reader.size, &values, &sample.size, &error), &error);
    sample.values = memcpy(allocate(sample.size), values, sample.size);
    haul_reader_close(&reader);

    struct haul_difference extent = measure(&sample, sample.values, field->fill);
    sample.range = haul_difference_range(&extent);
    sample.magnitude = fmax(fmax(-extent.minimum, extent.maximum), fabs(field->fill));
    return sample;
}

void sample_free(struct sample *sample)
{
    free(sample->values);
}

static void replace_values(struct sample *sample, char *values, size_t size)
{
    free(sample->values);
    sample->values = values;
    sample->size = size;
}

void sample_repeat(struct sample *sample, size_t size)
{
    size_t copies = (size + sample->size - 1) / sample->size;
    char *values = allocate(copies * sample->size);
    for (size_t copy = 0; copy < copies; copy++)
        memcpy(values + copy * sample->size, sample->values, sample->size);
    sample->array.shape[0] *= copies;
    replace_values(sample, values, copies * sample->size);
}

void sample_cut(struct sample *sample, size_t size, size_t count)
{
    size_t width = haul_type_size(sample->array.type);
    size_t slack = (sample->size - size) / width;
    char *values = allocate(count * size);
    for (size_t i = 0; i < count; i++) {
        size_t first = slack * (2 * i + 1) / (2 * count);
        memcpy(values + i * size, sample->values + first * width, size);
    }
    sample->array.rank = 1;
    sample->array.shape[0] = size / width;
    sample->count = count;
    replace_values(sample, values, size);
}

void sample_interleave(struct sample *sample, size_t components)
{
    size_t width = haul_type_size(sample->array.type);
    size_t points = sample->size / width / components;
    char *values = allocate(sample->size);
    for (size_t point = 0; point < points; point++)
        for (size_t component = 0; component < components; component++)
            memcpy(values + (point * components + component) * width,
                   sample->values + (component * points + point) * width, width);
    replace_values(sample, values, sample->size);
}

bool sample_matches(const struct sample *sample, const void *decoded)
{
    bool identical = memcmp(sample->values, decoded, sample->count * sample->size) == 0;
    if (identical || sample->bound == 0)
        return identical;
    struct haul_difference difference = measure(sample, decoded, 0);
    if (sample->mode == HAUL_PSNR)
        return haul_difference_psnr(&difference) >= sample->bound;
    struct haul_settings settings = {.mode = sample->mode, .bound = sample->bound};
    return haul_difference_keeps(&difference, &settings,
                                 sample->mode == HAUL_RATIO ? INFINITY : sample->bound);
}
