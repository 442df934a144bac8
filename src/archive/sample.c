#include "archive/sample.h"

#include "archive/layout.h"
#include "base/error.h"
#include "base/integers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where box `number` of `count` lies along an axis, from 0 to 1. The first long axis is covered
 * evenly, and the others by multiples of irrational numbers, which fall into no pattern. */
static double place_of(size_t number, size_t count, unsigned long_axes_before)
{
    static const double steps[] = {0.7548776662466927, 0.5698402909980532, 0.6180339887498949};
    if (long_axes_before == 0)
        return ((double)number + 0.5) / (double)count;
    return fmod(0.5 + (double)number * steps[(long_axes_before - 1) % 3], 1);
}

static struct slab locate_box(const struct haul_array *array, const uint64_t *shape,
                              const uint64_t *unit, size_t number, size_t count)
{
    struct slab box = haul_slab_first(array, shape);
    for (unsigned axis = 0, long_axes = 0; axis < array->rank; axis++) {
        size_t starts = (array->shape[axis] - box.count[axis]) / unit[axis] + 1;
        box.start[axis] =
            unit[axis] * (size_t)(place_of(number, count, long_axes) * (double)starts);
        long_axes += starts > 1;
    }
    return box;
}

/* The boxes lie end to end along their slowest long axis. */
static struct haul_array stack_of(const struct slab *box, size_t count)
{
    struct haul_array stack = *box->array;
    memcpy(stack.shape, box->count, stack.rank * sizeof *stack.shape);
    unsigned axis = 0;
    while (axis + 1 < stack.rank && stack.shape[axis] == 1)
        axis++;
    stack.shape[axis] *= count;
    return stack;
}

enum haul_status haul_sample_take(struct haul_sample *sample, const struct haul_array *array,
                                  struct haul_slab_source source, size_t limit,
                                  struct haul_error *error)
{
    sample->whole = *array;
    HAUL_TRY(haul_array_size(array, &sample->whole_size, error));
    size_t value_size = haul_type_size(array->type), count = 1;
    uint64_t unit[MAX_AXES], shape[MAX_AXES];
    memcpy(unit, source.unit, sizeof unit);
    if (haul_slab_first(array, unit).length * value_size > limit)
        haul_slab_of_one_value(unit);
    memcpy(shape, sample->whole_size > limit ? unit : array->shape, sizeof shape);
    if (sample->whole_size > limit)
        haul_slab_thicken(array, THICK_SLAB_SIZE / value_size, shape);
    struct slab first = haul_slab_first(array, shape);
    size_t box_size = first.length * value_size;
    if (sample->whole_size > limit)
        count = larger(limit / box_size, 1);
    sample->array = stack_of(&first, count);
    sample->size = count * box_size;
    sample->values = malloc(sample->size + 1);
    if (!sample->values)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for a sample");
    for (size_t number = 0; number < count && box_size > 0; number++) {
        struct slab box = locate_box(array, shape, unit, number, count);
        HAUL_TRY(
            source.read(source.context, &box, (char *)sample->values + number * box_size, error));
    }
    return HAUL_OK;
}

struct file {
    struct haul_input *input;
    uint64_t start; /* of the values */
};

/* Rows that adjoin in the file are read at once. */
static enum haul_status read_box(void *context, const struct slab *box, void *values,
                                 struct haul_error *error)
{
    const struct file *file = context;
    const struct haul_array *array = box->array;
    size_t value_size = haul_type_size(array->type), rows = 1;
    for (unsigned axis = array->rank - 1; axis > 0 && box->count[axis] == array->shape[axis];
         axis--)
        rows *= box->count[axis - 1];
    size_t row_size = slab_row_length(box) * value_size, size;
    for (size_t row = 0; row < box->length / slab_row_length(box); row += rows) {
        file->input->position =
            file->start + haul_slab_row_position(box, row, array->shape, box->start) * value_size;
        HAUL_TRY(haul_input_read(file->input, (char *)values + row * row_size, rows * row_size,
                                 &size, error));
        if (size < rows * row_size)
            return haul_fail(error, HAUL_DAMAGED, "%s is truncated", file->input->name);
    }
    return HAUL_OK;
}

enum haul_status haul_sample_file(struct haul_sample *sample, struct haul_reader *reader,
                                  const struct haul_array *stated, struct haul_error *error)
{
    if (reader->format == HAUL_FORMAT_STREAM)
        return haul_reader_refuse(reader, "original data", error);
    HAUL_TRY(haul_reader_start(reader, stated, NULL, error));
    HAUL_TRY(haul_reader_keep(reader, error));
    snprintf(sample->name, sizeof sample->name, "%s", basename(reader->input.name));
    struct haul_array seen = haul_layout_in_three_axes(&reader->array);
    uint64_t unit[MAX_AXES];
    haul_slab_of_one_value(unit);
    struct file file = {&reader->input, reader->input.position};
    HAUL_TRY(haul_sample_take(sample, &seen, (struct haul_slab_source){read_box, &file, unit},
                              HAUL_SAMPLE_SIZE, error));
    sample->whole = reader->array;
    if (sample->size == sample->whole_size)
        sample->array = reader->array;
    return HAUL_OK;
}
