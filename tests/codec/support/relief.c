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
