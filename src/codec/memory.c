/* Whole arrays and streams in memory. */
#include "codec/memory.h"

#include "base/error.h"
#include "codec/header.h"
#include "codec/search.h"
#include "codec/survey.h"

#include <stdlib.h>

size_t haul_compress_bound(const struct haul_array *array)
{
    size_t size;
    if (haul_array_size(array, &size, NULL) != HAUL_OK)
        return 0;
    size_t tiles = haul_tiling_most_tiles(array);
    return MAX_HEADER_SIZE + size + tiles * (MAX_RECORD_GROWTH + INDEX_ENTRY_SIZE);
}

static enum haul_status plan_for_values(struct haul_codec *codec, const struct haul_array *array,
                                        const void *values, const struct haul_settings *settings,
                                        struct plan *plan, struct haul_error *error)
{
    if (settings->mode != HAUL_RELATIVE && !is_target(settings->mode))
        return haul_plan_make(array, settings, NULL, plan, error);
    struct haul_survey survey;
    size_t size;
    HAUL_TRY(haul_array_size(array, &size, error));
    HAUL_TRY(haul_survey_start(codec, array, settings, &survey, error));
    haul_survey_add(&survey, values, size);
    return is_target(settings->mode) ? haul_search_plan(&survey, array, values, plan, error)
                                     : haul_plan_make(array, settings, &survey, plan, error);
}

enum haul_status haul_find_bound(struct haul_codec *codec, const struct haul_array *array,
                                 const void *values, const struct haul_settings *settings,
                                 double *bound, struct haul_error *error)
{
    struct plan plan;
    HAUL_TRY(plan_for_values(codec, array, values, settings, &plan, error));
    *bound = plan.info.absolute_bound;
    return HAUL_OK;
}

static enum haul_status write_stream(struct haul_codec *codec, struct plan *plan,
                                     const void *values, struct record_room whole,
                                     size_t *stream_size, struct haul_error *error)
{
    uint8_t header[MAX_HEADER_SIZE];
    haul_header_write(plan, header);
    struct portion all = haul_tiling_portion(&plan->tiling, 0, SIZE_MAX);
    size_t position = plan->header_size, size;
    struct record_room room = {.sizes = whole.sizes};
    if (position <= whole.capacity)
        room = (struct record_room){whole.bytes + position, whole.capacity - position, whole.sizes};
    HAUL_TRY(haul_records_encode(codec, plan, &all, values, room, &size, error));
    size_t end = position + size + all.tile_count * INDEX_ENTRY_SIZE;
    HAUL_TRY(haul_records_check_room(end, whole.capacity, error));
    memcpy(whole.bytes, header, position);
    haul_records_index(room.sizes, all.tile_count, &position, room.bytes + size);
    *stream_size = end;
    return HAUL_OK;
}

enum haul_status haul_compress(struct haul_codec *codec, const struct haul_array *array,
                               const void *values, const struct haul_settings *settings,
                               void *stream, size_t capacity, size_t *stream_size,
                               struct haul_error *error)
{
    struct plan plan;
    HAUL_TRY(plan_for_values(codec, array, values, settings, &plan, error));
    atomic_uint *sizes = calloc(plan.tiling.tile_count + 1, sizeof *sizes);
    if (!sizes)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for the stream's index");
    enum haul_status status = write_stream(
        codec, &plan, values, (struct record_room){stream, capacity, sizes}, stream_size, error);
    free(sizes);
    return status;
}

enum haul_status haul_stream_open(const uint8_t *stream, size_t size, struct plan *plan,
                                  struct records *records, struct haul_error *error)
{
    HAUL_TRY(haul_header_read(stream, size, plan, error));
    size_t tiles = plan->tiling.tile_count;
    size_t rest = size - plan->header_size;
    HAUL_TRY(haul_records_check_size(plan, size, error));
    const uint8_t *index = stream + size - tiles * INDEX_ENTRY_SIZE;
    if (tiles > 0 && load_integer(index, INDEX_ENTRY_SIZE) != plan->header_size)
        return haul_fail(error, HAUL_DAMAGED,
                         "the stream does not end with its index: it is truncated, damaged, or "
                         "followed by other data");
    *records = (struct records){stream + plan->header_size, plan->header_size,
                                rest - tiles * INDEX_ENTRY_SIZE, index};
    return HAUL_OK;
}

enum haul_status haul_inspect(const void *stream, size_t stream_size, struct haul_info *info,
                              struct haul_error *error)
{
    struct plan plan;
    struct records records;
    HAUL_TRY(haul_stream_open(stream, stream_size, &plan, &records, error));
    haul_plan_describe(&plan);
    *info = plan.info;
    return HAUL_OK;
}

enum haul_status haul_decompress(struct haul_codec *codec, const void *stream, size_t stream_size,
                                 void *values, size_t capacity, struct haul_error *error)
{
    struct plan plan;
    struct records records;
    HAUL_TRY(haul_stream_open(stream, stream_size, &plan, &records, error));
    HAUL_TRY(haul_plan_check_capacity(&plan, capacity, error));
    struct portion all = haul_tiling_portion(&plan.tiling, 0, SIZE_MAX);
    return haul_records_decode(codec, &plan, &all, records, values, error);
}
