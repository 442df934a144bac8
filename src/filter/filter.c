/* The callbacks that HDF5 calls. Its buffers come from malloc, and a filter may replace them. */
#include "base/error.h"
#include "codec/survey.h"
#include "filter/dataset.h"
#include "filter/parameters.h"

#include <stdatomic.h>
#include <stdlib.h>

/* HDF5 gives a filter nowhere to keep anything, and a new codec would cost more than a chunk does.
 * So one is kept here between calls; a second thread that comes meanwhile makes its own. */
static _Atomic(struct haul_codec *) spare_codec;

__attribute__((destructor)) static void release_spare_codec(void)
{
    haul_codec_destroy(atomic_exchange(&spare_codec, NULL));
}

struct bytes {
    void *at;
    size_t size, capacity;
};

static enum haul_status allocate(struct bytes *bytes, size_t capacity, struct haul_error *error)
{
    *bytes = (struct bytes){malloc(capacity), capacity, capacity};
    return bytes->at ? HAUL_OK : haul_fail(error, HAUL_NO_MEMORY, "out of memory for a chunk");
}

/* A fill that we were not told of is all but certain to be the least or the greatest value. Each
 * value is still either its original or that on the grid, so rewrites keep the bound. */
static enum haul_status declare_extremes(struct haul_codec *codec, const struct haul_array *chunk,
                                         struct bytes values, struct haul_settings *settings,
                                         struct haul_error *error)
{
    struct haul_survey survey;
    HAUL_TRY(haul_survey_start(codec, chunk, settings, &survey, error));
    haul_survey_add(&survey, values.at, values.size);
    const double extremes[] = {-survey.extremes.bottom[0], survey.extremes.top[0]};
    for (size_t end = 0; end < 2 && settings->fill_count < HAUL_MAX_FILLS; end++)
        settings->fills[settings->fill_count++] = extremes[end];
    return HAUL_OK;
}

static enum haul_status encode(struct haul_codec *codec, const struct haul_filter *filter,
                               size_t chunk_size, struct bytes in, struct bytes *out,
                               struct haul_error *error)
{
    if (in.size != chunk_size)
        return haul_fail(error, HAUL_BAD_INPUT, "the chunk has %zu bytes, but its shape needs %zu",
                         in.size, chunk_size);
    struct haul_settings settings = filter->settings;
    if (filter->fill_is_hidden && settings.bound > 0)
        HAUL_TRY(declare_extremes(codec, &filter->chunk, in, &settings, error));
    HAUL_TRY(allocate(out, haul_compress_bound(&filter->chunk), error));
    return haul_compress(codec, &filter->chunk, in.at, &settings, out->at, out->capacity,
                         &out->size, error);
}

/* HDF5 trusts the size of what comes back, so a sound stream of another array must not pass. */
static enum haul_status decode(struct haul_codec *codec, const struct haul_filter *filter,
                               size_t chunk_size, struct bytes in, struct bytes *out,
                               struct haul_error *error)
{
    struct haul_info info;
    HAUL_TRY(haul_inspect(in.at, in.size, &info, error));
    if (info.size != chunk_size || info.array.type != filter->chunk.type ||
        info.array.big_endian != filter->chunk.big_endian)
        return haul_fail(error, HAUL_DAMAGED, "the chunk does not belong to this dataset");
    HAUL_TRY(allocate(out, chunk_size, error));
    return haul_decompress(codec, in.at, in.size, out->at, out->capacity, error);
}

static enum haul_status convert(bool reading, const unsigned *parameters, size_t count,
                                struct bytes in, struct bytes *out, struct haul_error *error)
{
    struct haul_filter filter;
    size_t chunk_size;
    HAUL_TRY(haul_filter_read(parameters, count, &filter, error));
    if (haul_array_size(&filter.chunk, &chunk_size, NULL) != HAUL_OK)
        return haul_fail(error, HAUL_BAD_INPUT,
                         "the dataset was created where the filter was not available");
    struct haul_codec *codec = atomic_exchange(&spare_codec, NULL);
    if (!codec)
        HAUL_TRY(haul_codec_create(1, &codec, error));
    enum haul_status status =
        (reading ? decode : encode)(codec, &filter, chunk_size, in, out, error);
    haul_codec_destroy(atomic_exchange(&spare_codec, codec));
    return status;
}

/* Returns the new size, or 0 for a failure. */
static size_t run(unsigned flags, size_t count, const unsigned parameters[], size_t size,
                  size_t *capacity, void **buffer)
{
    struct bytes in = {*buffer, size, *capacity};
    struct bytes out = {0};
    struct haul_error error;
    if (convert(flags & HOST_READING, parameters, count, in, &out, &error) != HAUL_OK) {
        free(out.at);
        haul_host_report(__builtin_return_address(0), &error);
        return 0;
    }
    free(in.at);
    *buffer = out.at;
    *capacity = out.capacity;
    return out.size;
}

/* Refusals are made here and not in can_apply: HDF5 skips an optional filter that cannot apply,
 * silently, and h5py marks every filter optional. */
static int set_local(identifier creation, identifier type, identifier space)
{
    (void)space;
    struct host host;
    struct haul_error error;
    if (!haul_host_find(__builtin_return_address(0), &host))
        return -1;
    if (haul_filter_adopt_dataset(&host, creation, type, &error) == HAUL_OK)
        return 0;
    haul_host_report(__builtin_return_address(0), &error);
    return -1;
}

const void *haul_hdf5_filter_class(void)
{
    static const struct host_filter_class class = {
        .version = 1,
        .number = HAUL_HDF5_FILTER,
        .can_encode = true,
        .can_decode = true,
        .name = "shorthaul",
        .set_local = set_local,
        .filter = run,
    };
    return &class;
}
