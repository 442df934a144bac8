#include "filter/parameters.h"

#include "base/error.h"
#include "codec/plan.h"
#include "codec/rounding.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Positions. There are no more than 16, since h5py and h5repack copy them to arrays of about that
 * size. A double takes two, low half first. */
enum {
    MODE,
    BOUND,
    PRESET = BOUND + 2,
    DETAILS,
    CHUNK,
    NUMBERS = CHUNK + AXES, /* the fills, then the valid range */
    MAX_NUMBERS = (HAUL_HDF5_MAX_PARAMETERS - NUMBERS) / 2,
};

enum mode {
    EXACT,
    BINARY_BOUND,
    DECIMAL_BOUND, /* M, E for M times 10^-E, which a person can type */
};

/* The bytes of DETAILS. */
struct details {
    uint8_t fill_count, has_valid_range, type, flags;
};

enum {
    BIG_ENDIAN_VALUES = 1 << 0,
    HIDDEN_FILL = 1 << 1,
};

static enum haul_status no_room(struct haul_error *error)
{
    return haul_fail(error, HAUL_BAD_ARGUMENT,
                     "the filter has room for %d fill values, the dataset's own among them, and a "
                     "valid range counts as two",
                     MAX_NUMBERS);
}

static double read_bound(const unsigned *parameters)
{
    double bound = 0;
    if (parameters[MODE] == BINARY_BOUND)
        memcpy(&bound, parameters + BOUND, sizeof bound);
    if (parameters[MODE] == DECIMAL_BOUND) {
        char text[32];
        snprintf(text, sizeof text, "%ue-%u", parameters[BOUND], parameters[BOUND + 1]);
        bound = strtod(text, NULL);
    }
    return bound;
}

enum haul_status haul_filter_read(const unsigned *parameters, size_t count,
                                  struct haul_filter *filter, struct haul_error *error)
{
    unsigned all[HAUL_HDF5_MAX_PARAMETERS] = {0};
    if (count > HAUL_HDF5_MAX_PARAMETERS)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the filter takes up to %d parameters, not %zu",
                         HAUL_HDF5_MAX_PARAMETERS, count);
    for (size_t index = 0; index < count; index++)
        all[index] = parameters[index];
    if (all[MODE] > DECIMAL_BOUND || (all[MODE] != EXACT && count < PRESET))
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "the filter's parameters are 0 for lossless, or 2,M,E for a bound of M "
                         "times 10^-E");
    struct details details;
    double numbers[MAX_NUMBERS];
    memcpy(&details, all + DETAILS, sizeof details);
    memcpy(numbers, all + NUMBERS, sizeof numbers);
    if (details.fill_count + 2 * details.has_valid_range > MAX_NUMBERS)
        return no_room(error);
    *filter = (struct haul_filter){
        .settings = {.mode = all[MODE] == EXACT ? HAUL_LOSSLESS : HAUL_ABSOLUTE,
                     .preset = (enum haul_preset)all[PRESET],
                     .bound = read_bound(all),
                     .fill_count = details.fill_count,
                     .has_valid_range = details.has_valid_range},
        .chunk = {.type = (enum haul_type)details.type,
                  .rank = AXES,
                  .big_endian = details.flags & BIG_ENDIAN_VALUES,
                  .shape = {all[CHUNK + PLANES], all[CHUNK + ROWS], all[CHUNK + COLUMNS]}},
        .fill_is_hidden = details.flags & HIDDEN_FILL,
    };
    memcpy(filter->settings.fills, numbers, details.fill_count * sizeof *numbers);
    if (details.has_valid_range) {
        filter->settings.valid_min = numbers[details.fill_count];
        filter->settings.valid_max = numbers[details.fill_count + 1];
    }
    return HAUL_OK;
}

enum haul_status haul_filter_write(const struct haul_filter *filter,
                                   unsigned parameters[HAUL_HDF5_MAX_PARAMETERS], size_t *count,
                                   struct haul_error *error)
{
    const struct haul_settings *settings = &filter->settings;
    const struct haul_array *chunk = &filter->chunk;
    HAUL_TRY(haul_settings_check(settings, chunk->type ? chunk->type : HAUL_F64, error));
    if (settings->mode == HAUL_RELATIVE)
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "the filter takes an absolute bound or none: a relative bound would "
                         "change whenever a chunk is rewritten");
    double numbers[HAUL_MAX_FILLS + 2];
    size_t number_count = settings->fill_count;
    memcpy(numbers, settings->fills, sizeof settings->fills);
    if (settings->has_valid_range) {
        numbers[number_count++] = settings->valid_min;
        numbers[number_count++] = settings->valid_max;
    }
    if (number_count > MAX_NUMBERS)
        return no_room(error);
    struct details details = {
        (uint8_t)settings->fill_count, settings->has_valid_range, (uint8_t)chunk->type,
        (chunk->big_endian ? BIG_ENDIAN_VALUES : 0) | (filter->fill_is_hidden ? HIDDEN_FILL : 0)};
    parameters[MODE] = settings->mode == HAUL_LOSSLESS ? EXACT : BINARY_BOUND;
    memcpy(parameters + BOUND, &settings->bound, sizeof settings->bound);
    parameters[PRESET] = settings->preset;
    memcpy(parameters + DETAILS, &details, sizeof details);
    for (size_t axis = 0; axis < AXES; axis++) {
        if (chunk->shape[axis] > UINT_MAX)
            return haul_fail(error, HAUL_BAD_ARGUMENT, "the chunk is too large for the filter");
        parameters[CHUNK + axis] = (unsigned)chunk->shape[axis];
    }
    memcpy(parameters + NUMBERS, numbers, number_count * sizeof *numbers);
    *count = NUMBERS + 2 * number_count;
    return HAUL_OK;
}

enum haul_status haul_filter_declare_fill(struct haul_settings *settings, enum haul_type type,
                                          double fill, struct haul_error *error)
{
    size_t size = haul_type_size(type);
    fill = to_type(fill, size);
    if (!haul_grid_reaches(settings->bound, size, fill))
        return HAUL_OK;
    for (unsigned index = 0; index < settings->fill_count; index++)
        if (to_type(settings->fills[index], size) == fill)
            return HAUL_OK;
    if (settings->fill_count + 2 * settings->has_valid_range >= MAX_NUMBERS)
        return no_room(error);
    settings->fills[settings->fill_count++] = fill;
    return HAUL_OK;
}

enum haul_status haul_hdf5_parameters(const struct haul_settings *settings,
                                      unsigned parameters[HAUL_HDF5_MAX_PARAMETERS], size_t *count,
                                      struct haul_error *error)
{
    return haul_filter_write(&(struct haul_filter){.settings = *settings}, parameters, count,
                             error);
}
