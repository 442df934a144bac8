/* The callbacks that HDF5 calls. Its buffers come from malloc, and a filter may replace them. */
#include "base/error.h"
#include "codec/survey.h"
#include "filter/dataset.h"
#include "filter/parameters.h"
#include "terms/names.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_KEPT ((size_t)64 << 20) /* the chunk whose scratch is worth keeping */

struct bytes {
    void *at;
    size_t size, capacity;
};

/* Fresh memory would cost more than compressing a chunk does. */
struct tools {
    struct haul_codec *codec;
    struct bytes scratch;
};

/* HDF5 gives a filter nowhere to keep anything, so one set is kept here between calls. A second
 * thread that comes meanwhile makes its own. */
static _Atomic(struct tools *) spare_tools;

static void destroy_tools(struct tools *tools)
{
    if (!tools)
        return;
    haul_codec_destroy(tools->codec);
    free(tools->scratch.at);
    free(tools);
}

__attribute__((destructor)) static void release_spare_tools(void)
{
    destroy_tools(atomic_exchange(&spare_tools, NULL));
}

static enum haul_status take_tools(struct tools **tools, struct haul_error *error)
{
    *tools = atomic_exchange(&spare_tools, NULL);
    if (!*tools)
        *tools = calloc(1, sizeof **tools);
    if (!*tools)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for the filter");
    return (*tools)->codec ? HAUL_OK : haul_codec_create(1, &(*tools)->codec, error);
}

/* What it held is lost. */
static enum haul_status reserve(struct bytes *bytes, size_t capacity, struct haul_error *error)
{
    if (bytes->capacity >= capacity)
        return HAUL_OK;
    void *memory = malloc(capacity);
    if (!memory)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for a chunk");
    free(bytes->at);
    *bytes = (struct bytes){memory, 0, capacity};
    return HAUL_OK;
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

static enum haul_status encode(struct tools *tools, const struct haul_filter *filter,
                               size_t chunk_size, struct bytes *chunk, struct haul_error *error)
{
    if (chunk->size != chunk_size)
        return haul_fail(error, HAUL_BAD_INPUT, "the chunk has %zu bytes, but its shape needs %zu",
                         chunk->size, chunk_size);
    struct haul_settings settings = filter->settings;
    /* Values that were written once have used up their bound, and HDF5 does not say which of a
     * chunk's values are new. */
    if (!settings.rewritable)
        settings = with_absolute_bound(&settings, 0);
    if (filter->fill_is_hidden && settings.bound > 0)
        HAUL_TRY(declare_extremes(tools->codec, &filter->chunk, *chunk, &settings, error));
    struct bytes *stream = &tools->scratch;
    HAUL_TRY(reserve(stream, haul_compress_bound(&filter->chunk), error));
    HAUL_TRY(haul_compress(tools->codec, &filter->chunk, chunk->at, &settings, stream->at,
                           stream->capacity, &stream->size, error));
    HAUL_TRY(reserve(chunk, stream->size, error));
    memcpy(chunk->at, stream->at, stream->size);
    chunk->size = stream->size;
    return HAUL_OK;
}

/* HDF5 trusts the size of what comes back, so a sound stream of another array must not pass. */
static enum haul_status decode(struct tools *tools, const struct haul_filter *filter,
                               size_t chunk_size, struct bytes *chunk, struct haul_error *error)
{
    struct haul_info info;
    HAUL_TRY(haul_inspect(chunk->at, chunk->size, &info, error));
    if (info.size != chunk_size || info.array.type != filter->chunk.type ||
        info.array.big_endian != filter->chunk.big_endian)
        return haul_fail(error, HAUL_DAMAGED, "the chunk does not belong to this dataset");
    struct bytes stream = *chunk, values = {0};
    HAUL_TRY(reserve(&values, chunk_size, error));
    *chunk = (struct bytes){values.at, chunk_size, chunk_size};
    enum haul_status status =
        haul_decompress(tools->codec, stream.at, stream.size, chunk->at, chunk_size, error);
    free(stream.at);
    return status;
}

static enum haul_status convert(bool reading, const unsigned *parameters, size_t count,
                                struct bytes *chunk, struct haul_error *error)
{
    struct haul_filter filter;
    size_t chunk_size;
    HAUL_TRY(haul_filter_read(parameters, count, &filter, error));
    if (haul_array_size(&filter.chunk, &chunk_size, NULL) != HAUL_OK)
        return haul_fail(error, HAUL_BAD_INPUT,
                         "the dataset was created where the filter was not available");
    struct tools *tools;
    enum haul_status status = take_tools(&tools, error);
    if (status == HAUL_OK)
        status = (reading ? decode : encode)(tools, &filter, chunk_size, chunk, error);
    destroy_tools(chunk_size > LARGEST_KEPT ? tools : atomic_exchange(&spare_tools, tools));
    return status;
}

/* Returns the new size, or 0 for a failure. */
static size_t run(unsigned flags, size_t count, const unsigned parameters[], size_t size,
                  size_t *capacity, void **buffer)
{
    struct bytes chunk = {*buffer, size, *capacity};
    struct haul_error error;
    enum haul_status status = convert(flags & HOST_READING, parameters, count, &chunk, &error);
    *buffer = chunk.at;
    *capacity = chunk.capacity;
    if (status == HAUL_OK)
        return chunk.size;
    haul_host_report(__builtin_return_address(0), &error);
    return 0;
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
