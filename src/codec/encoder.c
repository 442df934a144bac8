/* Writes a stream from an array that arrives in pieces. */
#include "base/error.h"
#include "base/integers.h"
#include "codec/header.h"
#include "codec/records.h"

#include <stdlib.h>

struct haul_encoder {
    struct haul_codec *codec;
    struct haul_sink sink;
    struct plan plan;
    struct portion portion; /* the next to encode */
    uint8_t *waiting;       /* the start of its values, if they came in smaller pieces */
    size_t waiting_size;
    uint8_t *out;
    size_t out_capacity;
    atomic_uint *sizes; /* of every record, for the index */
    bool finished;
};

static enum haul_status emit(struct haul_encoder *encoder, size_t size, struct haul_error *error)
{
    return encoder->sink.write(encoder->sink.context, encoder->out, size, error);
}

static enum haul_status start(struct haul_encoder *encoder, struct haul_error *error)
{
    struct plan *plan = &encoder->plan;
    haul_plan_describe(plan);
    encoder->portion = haul_records_portion(encoder->codec, plan, 0);
    struct portion largest = haul_records_largest_portion(encoder->codec, plan);
    encoder->out_capacity = larger(records_bound(&largest), MAX_HEADER_SIZE);
    encoder->out = malloc(encoder->out_capacity);
    encoder->waiting = malloc(largest.size + 1);
    encoder->sizes = calloc(plan->tiling.tile_count + 1, sizeof *encoder->sizes);
    if (!encoder->out || !encoder->waiting || !encoder->sizes)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for an encoder");
    haul_header_write(plan, encoder->out);
    return emit(encoder, plan->header_size, error);
}

enum haul_status haul_encoder_create(struct haul_codec *codec, const struct haul_array *array,
                                     const struct haul_settings *settings,
                                     const struct haul_survey *survey, struct haul_sink sink,
                                     struct haul_encoder **encoder, struct haul_error *error)
{
    struct haul_encoder planned = {.codec = codec, .sink = sink};
    *encoder = NULL;
    HAUL_TRY(haul_plan_make(array, settings, survey, &planned.plan, error));
    struct haul_encoder *made = malloc(sizeof *made);
    if (!made)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for an encoder");
    *made = planned;
    enum haul_status status = start(made, error);
    if (status == HAUL_OK)
        *encoder = made;
    else
        haul_encoder_destroy(made);
    return status;
}

const struct haul_info *haul_encoder_info(const struct haul_encoder *encoder)
{
    return &encoder->plan.info;
}

size_t haul_encoder_wanted(const struct haul_encoder *encoder)
{
    return encoder->portion.size - encoder->waiting_size;
}

static enum haul_status encode_portion(struct haul_encoder *encoder, const void *values,
                                       struct haul_error *error)
{
    struct portion portion = encoder->portion;
    struct record_room room = {encoder->out, encoder->out_capacity,
                               encoder->sizes + portion.first_tile};
    size_t size;
    HAUL_TRY(
        haul_records_encode(encoder->codec, &encoder->plan, &portion, values, room, &size, error));
    encoder->waiting_size = 0;
    encoder->portion = haul_records_portion(encoder->codec, &encoder->plan,
                                            portion.first_tile + portion.tile_count);
    return emit(encoder, size, error);
}

enum haul_status haul_encoder_write(struct haul_encoder *encoder, const void *values, size_t size,
                                    struct haul_error *error)
{
    for (const uint8_t *next = values; size > 0;) {
        size_t taken = smaller(size, haul_encoder_wanted(encoder));
        if (taken == 0)
            return haul_fail(error, HAUL_BAD_INPUT,
                             "there are more values than the %zu bytes that the shape holds",
                             encoder->plan.info.size);
        if (taken == encoder->portion.size) {
            HAUL_TRY(encode_portion(encoder, next, error));
        } else {
            memcpy(encoder->waiting + encoder->waiting_size, next, taken);
            encoder->waiting_size += taken;
            if (haul_encoder_wanted(encoder) == 0)
                HAUL_TRY(encode_portion(encoder, encoder->waiting, error));
        }
        next += taken;
        size -= taken;
    }
    return HAUL_OK;
}

enum haul_status haul_encoder_finish(struct haul_encoder *encoder, struct haul_error *error)
{
    if (encoder->portion.size > 0)
        return haul_fail(error, HAUL_BAD_INPUT,
                         "the values end after %zu bytes, but the shape holds %zu",
                         encoder->portion.offset + encoder->waiting_size, encoder->plan.info.size);
    if (encoder->finished)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the stream is already finished");
    encoder->finished = true;
    size_t position = encoder->plan.header_size;
    size_t tiles = encoder->plan.tiling.tile_count;
    for (size_t first = 0, count; first < tiles; first += count) {
        count = smaller(tiles - first, encoder->out_capacity / INDEX_ENTRY_SIZE);
        haul_records_index(encoder->sizes + first, count, &position, encoder->out);
        HAUL_TRY(emit(encoder, count * INDEX_ENTRY_SIZE, error));
    }
    return HAUL_OK;
}

void haul_encoder_destroy(struct haul_encoder *encoder)
{
    if (!encoder)
        return;
    free(encoder->sizes);
    free(encoder->waiting);
    free(encoder->out);
    free(encoder);
}
