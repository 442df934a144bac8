#include "shim.h"

#include "base/error.h"
#include "terms/names.h"

#include <inttypes.h>
#include <stdlib.h>

static enum haul_status read_tile(const struct haul_fortran_options *options, uint64_t tile[3],
                                  struct haul_error *error)
{
    bool is_sound = options->tile_rank <= 3;
    for (int axis = 0; axis < 3 && options->tile_rank > 0; axis++) {
        is_sound &= options->tile[axis] > 0;
        tile[2 - axis] = (uint64_t)options->tile[axis];
    }
    return is_sound ? HAUL_OK
                    : haul_fail(error, HAUL_BAD_ARGUMENT, "tile needs up to 3 positive extents");
}

static enum haul_status settings_from(const struct haul_fortran_options *options,
                                      struct haul_settings *settings, struct haul_error *error)
{
    *settings = (struct haul_settings){.mode = options->mode,
                                       .bound = options->bound,
                                       .fill_count = options->has_fill,
                                       .fills = {options->fill},
                                       .rewritable = options->rewritable};
    if (options->mode_count > 1)
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "give at most one of abs, rel, pointwise, psnr and ratio");
    if (!find_preset(options->preset, &settings->preset))
        return haul_fail(error, HAUL_BAD_ARGUMENT, "preset is fast or small, not '%s'",
                         options->preset);
    return read_tile(options, settings->tile_shape, error);
}

static enum haul_status array_from(const struct haul_fortran_layout *layout,
                                   struct haul_array *array, struct haul_error *error)
{
    *array = (struct haul_array){.type = layout->value_size == sizeof(float) ? HAUL_F32 : HAUL_F64,
                                 .rank = (unsigned)layout->rank,
                                 .fortran_order = true};
    for (int axis = 0; axis < layout->rank; axis++) {
        if (layout->shape[axis] < 0)
            return haul_fail(error, HAUL_BAD_ARGUMENT,
                             "an assumed-size array has no known end: pass a section of it");
        array->shape[axis] = (uint64_t)layout->shape[axis];
    }
    size_t size;
    return haul_array_size(array, &size, error);
}

static struct haul_fortran_layout layout_of(const struct haul_array *array)
{
    struct haul_fortran_layout layout = {.value_size = (int)haul_type_size(array->type),
                                         .rank = (int)array->rank};
    for (unsigned axis = 0; axis < array->rank; axis++)
        layout.shape[axis] =
            (int64_t)array->shape[array->fortran_order ? axis : array->rank - 1 - axis];
    return layout;
}

static enum haul_status inspect_reals(const void *stream, size_t stream_size,
                                      struct haul_info *info, struct haul_error *error)
{
    HAUL_TRY(haul_inspect(stream, stream_size, info, error));
    if (info->array.type == HAUL_F32 || info->array.type == HAUL_F64)
        return HAUL_OK;
    return haul_fail(error, HAUL_BAD_INPUT, "the stream holds %s, not real32 or real64",
                     haul_type_name(info->array.type));
}

static enum haul_status check_layout(const struct haul_fortran_layout *stored,
                                     const struct haul_fortran_layout *given,
                                     struct haul_error *error)
{
    if (stored->value_size != given->value_size)
        return haul_fail(error, HAUL_BAD_INPUT, "the stream holds real%d, but the array is real%d",
                         8 * stored->value_size, 8 * given->value_size);
    if (stored->rank != given->rank)
        return haul_fail(error, HAUL_BAD_INPUT, "the stream has rank %d, but the array has rank %d",
                         stored->rank, given->rank);
    for (int axis = 0; axis < stored->rank; axis++)
        if (stored->shape[axis] != given->shape[axis])
            return haul_fail(error, HAUL_BAD_INPUT,
                             "dimension %d is %" PRId64 " in the stream, but %" PRId64
                             " in the array",
                             axis + 1, stored->shape[axis], given->shape[axis]);
    return HAUL_OK;
}

static enum haul_status create_codec(int threads, struct haul_codec **codec,
                                     struct haul_error *error)
{
    if (threads < 0)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "threads is %d, but cannot be negative",
                         threads);
    return haul_codec_create((unsigned)threads, codec, error);
}

/* The codec restores the stored byte order, but a Fortran array has only the host's. */
static void reverse_each_value(unsigned char *bytes, size_t size, size_t value_size)
{
    for (size_t start = 0; start < size; start += value_size)
        for (size_t low = start, high = start + value_size - 1; low < high; low++, high--) {
            unsigned char held = bytes[low];
            bytes[low] = bytes[high];
            bytes[high] = held;
        }
}

enum haul_status haul_fortran_compress(const struct haul_fortran_layout *layout, const void *values,
                                       const struct haul_fortran_options *options, int threads,
                                       void **stream, size_t *stream_size, struct haul_error *error)
{
    struct haul_settings settings;
    struct haul_array array;
    struct haul_codec *codec;
    *stream = NULL;
    HAUL_TRY(settings_from(options, &settings, error));
    HAUL_TRY(array_from(layout, &array, error));
    HAUL_TRY(create_codec(threads, &codec, error));

    enum haul_status status;
    size_t capacity = haul_compress_bound(&array);
    *stream = malloc(capacity);
    if (*stream)
        status =
            haul_compress(codec, &array, values, &settings, *stream, capacity, stream_size, error);
    else
        status = haul_fail(error, HAUL_NO_MEMORY, "no memory for %zu bytes of stream", capacity);
    haul_codec_destroy(codec);
    return status;
}

enum haul_status haul_fortran_inspect(const void *stream, size_t stream_size,
                                      struct haul_fortran_layout *layout, struct haul_error *error)
{
    struct haul_info info;
    HAUL_TRY(inspect_reals(stream, stream_size, &info, error));
    *layout = layout_of(&info.array);
    return HAUL_OK;
}

enum haul_status haul_fortran_decompress(const void *stream, size_t stream_size,
                                         const struct haul_fortran_layout *layout, void *values,
                                         int threads, struct haul_error *error)
{
    struct haul_info info;
    HAUL_TRY(inspect_reals(stream, stream_size, &info, error));
    struct haul_fortran_layout stored = layout_of(&info.array);
    HAUL_TRY(check_layout(&stored, layout, error));

    struct haul_codec *codec;
    HAUL_TRY(create_codec(threads, &codec, error));
    enum haul_status status = haul_decompress(codec, stream, stream_size, values, info.size, error);
    if (status == HAUL_OK && info.array.big_endian)
        reverse_each_value(values, info.size, (size_t)stored.value_size);
    haul_codec_destroy(codec);
    return status;
}

enum haul_status haul_fortran_hdf5_parameters(const struct haul_fortran_options *options,
                                              unsigned parameters[HAUL_HDF5_MAX_PARAMETERS],
                                              size_t *count, struct haul_error *error)
{
    struct haul_settings settings;
    HAUL_TRY(settings_from(options, &settings, error));
    return haul_hdf5_parameters(&settings, parameters, count, error);
}
