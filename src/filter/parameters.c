#include "filter/parameters.h"

#include "base/error.h"
#include "codec/plan.h"
#include "terms/names.h"
#include "terms/numbers.h"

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
    BINARY_POINTWISE,
    DECIMAL_POINTWISE,
};

/* The bytes of DETAILS. */
struct details {
    uint8_t fill_count, has_valid_range, type, flags;
};

enum {
    BIG_ENDIAN_VALUES = 1 << 0,
    HIDDEN_FILL = 1 << 1,
    WRITTEN_ONCE = 1 << 2,
};

static enum haul_status no_room(struct haul_error *error)
{
    return haul_fail(error, HAUL_BAD_ARGUMENT,
                     "the filter has room for %d fill values, the dataset's own among them, and a "
                     "valid range counts as two",
                     MAX_NUMBERS);
}

static enum haul_mode read_mode(const unsigned *parameters)
{
    if (parameters[MODE] == EXACT)
        return HAUL_LOSSLESS;
    return parameters[MODE] < BINARY_POINTWISE ? HAUL_ABSOLUTE : HAUL_POINTWISE;
}

static double read_bound(const unsigned *parameters)
{
    double bound = 0;
    if (parameters[MODE] == BINARY_BOUND || parameters[MODE] == BINARY_POINTWISE)
        memcpy(&bound, parameters + BOUND, sizeof bound);
    if (parameters[MODE] == DECIMAL_BOUND || parameters[MODE] == DECIMAL_POINTWISE) {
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
    if (all[MODE] > DECIMAL_POINTWISE || (all[MODE] != EXACT && count < PRESET))
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "the filter's parameters are 0 for lossless, 2,M,E for a bound of M "
                         "times 10^-E, or 4,M,E for such a pointwise bound");
    struct details details;
    double numbers[MAX_NUMBERS];
    memcpy(&details, all + DETAILS, sizeof details);
    memcpy(numbers, all + NUMBERS, sizeof numbers);
    if (details.fill_count + 2 * details.has_valid_range > MAX_NUMBERS)
        return no_room(error);
    *filter = (struct haul_filter){
        .settings = {.mode = read_mode(all),
                     .preset = (enum haul_preset)all[PRESET],
                     .bound = read_bound(all),
                     .fill_count = details.fill_count,
                     .has_valid_range = details.has_valid_range,
                     .rewritable = !(details.flags & WRITTEN_ONCE)},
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

static enum haul_status check_filter(const struct haul_filter *filter, struct haul_error *error)
{
    const struct haul_settings *settings = &filter->settings;
    enum haul_type type = haul_type_name(filter->chunk.type) ? filter->chunk.type : HAUL_F64;
    HAUL_TRY(haul_settings_check(settings, type, error));
    if (settings->mode == HAUL_RELATIVE || is_target(settings->mode))
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "the filter takes an absolute or pointwise bound, or none: a relative "
                         "bound or a target would change whenever a chunk is rewritten");
    if (settings->tile_shape[PLANES] || settings->tile_shape[ROWS] || settings->tile_shape[COLUMNS])
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "the filter takes no tile shape: give the dataset chunks of that shape");
    return HAUL_OK;
}

static uint8_t flags_of(const struct haul_filter *filter)
{
    return (filter->chunk.big_endian ? BIG_ENDIAN_VALUES : 0) |
           (filter->fill_is_hidden ? HIDDEN_FILL : 0) |
           (filter->settings.rewritable ? 0 : WRITTEN_ONCE);
}

enum haul_status haul_filter_write(const struct haul_filter *filter,
                                   unsigned parameters[HAUL_HDF5_MAX_PARAMETERS], size_t *count,
                                   struct haul_error *error)
{
    const struct haul_settings *settings = &filter->settings;
    const struct haul_array *chunk = &filter->chunk;
    HAUL_TRY(check_filter(filter, error));
    double numbers[HAUL_MAX_FILLS + 2];
    size_t number_count = settings->fill_count;
    memcpy(numbers, settings->fills, sizeof settings->fills);
    if (settings->has_valid_range) {
        numbers[number_count++] = settings->valid_min;
        numbers[number_count++] = settings->valid_max;
    }
    if (number_count > MAX_NUMBERS)
        return no_room(error);
    struct details details = {(uint8_t)settings->fill_count, settings->has_valid_range,
                              (uint8_t)chunk->type, flags_of(filter)};
    parameters[MODE] = settings->mode == HAUL_LOSSLESS    ? EXACT
                       : settings->mode == HAUL_POINTWISE ? BINARY_POINTWISE
                                                          : BINARY_BOUND;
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

/* Room for fills is short. The fast preset keeps a float that lies beyond its grid exactly. */
static bool is_safe_undeclared(const struct haul_settings *settings, enum haul_type type,
                               double fill)
{
    if (settings->bound == 0 || !isfinite(fill))
        return true;
    return settings->mode == HAUL_ABSOLUTE && settings->preset == HAUL_FAST &&
           (type == HAUL_F32 || type == HAUL_F64) &&
           !haul_grid_reaches(settings->bound, haul_type_size(type), fill);
}

enum haul_status haul_filter_declare_fill(struct haul_settings *settings, enum haul_type type,
                                          double fill, struct haul_error *error)
{
    fill = round_to_type(type, fill);
    if (is_safe_undeclared(settings, type, fill))
        return HAUL_OK;
    for (unsigned index = 0; index < settings->fill_count; index++)
        if (round_to_type(type, settings->fills[index]) == fill)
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
    struct haul_filter filter = {.settings = *settings};
    filter.settings.rewritable = true;
    return haul_filter_write(&filter, parameters, count, error);
}
