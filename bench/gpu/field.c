#include "field.h"

#include "io/input.h"
#include "io/npy.h"
#include "measure.h"

#include <math.h>
#include <string.h>

#define COLUMNS 512
#define OCTAVES 6
#define LONGEST_WAVE 700.0

static struct field field_allocate(struct haul_array array)
{
    struct field field = {.array = array};
    require(haul_array_size(&array, &field.size, &failure));
    if (field.size == 0)
        give_up("the array is empty");
    field.values = allocate(field.size);
    return field;
}

static double wave(unsigned octave, size_t position, unsigned axis)
{
    return sin(ldexp(2 * M_PI / LONGEST_WAVE, (int)octave) * (double)position + octave + axis);
}

struct field field_synthesize(enum haul_type type, size_t mebibytes)
{
    size_t rows = ((size_t)1 << 20) / COLUMNS / haul_type_size(type);
    struct field field = field_allocate(
        (struct haul_array){.type = type, .rank = 3, .shape = {mebibytes, rows, COLUMNS}});
    double along_row[OCTAVES][COLUMNS];
    for (unsigned octave = 0; octave < OCTAVES; octave++)
        for (size_t column = 0; column < COLUMNS; column++)
            along_row[octave][column] = ldexp(wave(octave, column, 2), -(int)octave);

    for (size_t row = 0; row < mebibytes * rows; row++) {
        double values[COLUMNS] = {0};
        for (unsigned octave = 0; octave < OCTAVES; octave++) {
            double height = wave(octave, row / rows, 0) * wave(octave, row % rows, 1);
            for (size_t column = 0; column < COLUMNS; column++)
                values[column] += height * along_row[octave][column];
        }
        if (type == HAUL_F64)
            memcpy((double *)field.values + row * COLUMNS, values, sizeof values);
        else
            for (size_t column = 0; column < COLUMNS; column++)
                ((float *)field.values)[row * COLUMNS + column] = (float)values[column];
    }
    return field;
}

static struct haul_array read_header(struct haul_input *input)
{
    size_t size;
    const void *header;
    struct haul_npy npy;
    require(haul_npy_header_size(input->peeked, input->peeked_size, &size, &failure));
    require(haul_input_borrow(input, size, &header, &size, &failure));
    require(haul_npy_parse(header, size, &npy, &failure));
    bool f32 = strcmp(npy.type, "f4") == 0;
    if (!f32 && strcmp(npy.type, "f8") != 0)
        give_up("%s holds neither f32 nor f64", input->name);
    struct haul_array array = {
        f32 ? HAUL_F32 : HAUL_F64, npy.rank, npy.fortran_order, npy.big_endian, {0}};
    memcpy(array.shape, npy.shape, npy.rank * sizeof *npy.shape);
    return array;
}

struct field field_read(const char *npy_path)
{
    struct haul_input input;
    require(haul_input_open(&input, npy_path, 0, &failure));
    struct field field = field_allocate(read_header(&input));
    size_t count;
    require(haul_input_read(&input, field.values, field.size, &count, &failure));
    if (count < field.size)
        give_up("%s ends before its values do", npy_path);
    haul_input_close(&input);
    return field;
}
