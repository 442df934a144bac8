#include "relief.h"

#include <math.h>
#include <stdlib.h>

static double rounded(double value, size_t value_size)
{
    return value_of_bits(bits_of_value(value, value_size), value_size);
}

static double value_at(const struct relief *relief, const struct box *box, size_t index,
                       struct random *random)
{
    double wave = texture_waves(box, index), noise = 2 * random_fraction(random) - 1;
    if (relief->land != 0 && fabs(wave) > 0.6)
        return relief->land;
    double value = relief->level + relief->height * (wave + relief->roughness * (noise - wave));
    double step = rounded(relief->step, box->value_size);
    if (step > 0)
        value = rint(value / step) * step + 0.0; /* which is never -0 */
    if (relief->shifts_planes)
        value += step * random_fraction(&(struct random){index / box->columns / box->rows});
    return relief->narrow ? rounded(value, sizeof(float)) : value;
}

struct specimen relief_specimen(struct haul_array array, struct relief relief, double bound,
                                uint64_t seed)
{
    size_t size, each = haul_type_size(array.type);
    if (haul_array_size(&array, &size, NULL) != HAUL_OK)
        abort();
    struct haul_settings settings = {
        .mode = bound > 0 ? HAUL_ABSOLUTE : HAUL_LOSSLESS, .preset = HAUL_SMALL, .bound = bound};
    struct specimen specimen = {array, settings, buffer_make(size, seed % 64), seed};
    size_t columns = fast_axis(&array, 0), rows = fast_axis(&array, 1);
    struct box box =
        dense_box(specimen.values.at, each, size / each / columns / rows, rows, columns);
    struct random random = {seed};
    for (size_t index = 0; index < box_count(&box); index++)
        specimen_set(&specimen, index, value_at(&relief, &box, index, &random));
    return specimen;
}

struct specimen relief_draw_tiled(uint64_t seed)
{
    struct random random = {seed};
    struct haul_array array = {.type = seed % 2 ? HAUL_F32 : HAUL_F64, .rank = 3};
    array.fortran_order = one_in(&random, 4);
    array.big_endian = one_in(&random, 4);
    for (unsigned axis = 0; axis < array.rank; axis++)
        array.shape[axis] = 32 + random_below(&random, 24);
    struct relief relief = {.height = 20, .roughness = 0.001};
    relief.land = one_in(&random, 2) ? 0 : -999;
    relief.step = one_in(&random, 2) ? 0 : 0x1p-7;
    struct specimen specimen = relief_specimen(array, relief, seed % 3 ? 0.01 : 0, seed);
    specimen.settings.rewritable = one_in(&random, 4);
    for (unsigned axis = 0; axis < array.rank; axis++)
        specimen.settings.tile_shape[axis] = 14 + random_below(&random, 16);
    return specimen;
}
