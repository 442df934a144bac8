/* Reads a stream from front to back. */
#include "base/error.h"
#include "base/integers.h"
#include "codec/header.h"
#include "codec/records.h"

#include <stdlib.h>

struct haul_decoder {
    struct haul_codec *codec;
    struct haul_source source;
    struct plan plan;
    size_t next_tile;
    size_t position;       /* in the stream */
    uint64_t index_digest; /* of the records' positions, to check the index without storing it */
    bool ended;
    uint8_t *records, *index, *values; /* of one portion */
};

static uint64_t digest(uint64_t so_far, uint64_t entry)
{
    return so_far * 0x9e3779b97f4a7c15U + entry;
}

static enum haul_status read_some(struct haul_decoder *decoder, void *bytes, size_t size,
                                  size_t *count, struct haul_error *error)
{
    HAUL_TRY(decoder->source.read(decoder->source.context, bytes, size, count, error));
    decoder->position += *count;
    return HAUL_OK;
}

static enum haul_status read_all(struct haul_decoder *decoder, void *bytes, size_t size,
                                 struct haul_error *error)
{
    size_t count;
    HAUL_TRY(read_some(decoder, bytes, size, &count, error));
    if (count < size)
        return haul_fail(error, HAUL_DAMAGED, "the stream is truncated: it ends after %zu bytes",
                         decoder->position);
    return HAUL_OK;
}

static enum haul_status read_header(struct haul_decoder *decoder, struct haul_error *error)
{
    uint8_t header[MAX_HEADER_SIZE];
    size_t count;
    size_t size;
    HAUL_TRY(read_some(decoder, header, HEADER_PREFIX_SIZE, &count, error));
    HAUL_TRY(haul_header_size(header, count, &size, error));
    HAUL_TRY(read_all(decoder, header + count, size - count, error));
    HAUL_TRY(haul_header_read(header, size, &decoder->plan, error));
    haul_plan_describe(&decoder->plan);
    return HAUL_OK;
}

static enum haul_status start(struct haul_decoder *decoder, struct haul_error *error)
{
    HAUL_TRY(read_header(decoder, error));
    struct portion largest = haul_records_largest_portion(decoder->codec, &decoder->plan);
    decoder->records = malloc(records_bound(&largest) + 1);
    decoder->index = malloc(largest.tile_count * INDEX_ENTRY_SIZE + 1);
    decoder->values = malloc(largest.size + 1);
    if (!decoder->records || !decoder->index || !decoder->values)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for a decoder");
    return HAUL_OK;
}

enum haul_status haul_decoder_create(struct haul_codec *codec, struct haul_source source,
                                     struct haul_decoder **decoder, struct haul_error *error)
{
    *decoder = NULL;
    struct haul_decoder *made = malloc(sizeof *made);
    if (!made)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for a decoder");
    *made = (struct haul_decoder){.codec = codec, .source = source};
    enum haul_status status = start(made, error);
    if (status == HAUL_OK)
        *decoder = made;
    else
        haul_decoder_destroy(made);
    return status;
}

const struct haul_info *haul_decoder_info(const struct haul_decoder *decoder)
{
    return &decoder->plan.info;
}

static enum haul_status read_records(struct haul_decoder *decoder, const struct portion *portion,
                                     struct records *records, struct haul_error *error)
{
    *records = (struct records){decoder->records, decoder->position, 0, decoder->index};
    for (size_t tile = 0; tile < portion->tile_count; tile++) {
        put_integer(decoder->index + tile * INDEX_ENTRY_SIZE, decoder->position, INDEX_ENTRY_SIZE);
        decoder->index_digest = digest(decoder->index_digest, decoder->position);
        uint8_t field[RECORD_SIZE_FIELD];
        HAUL_TRY(read_all(decoder, field, sizeof field, error));
        size_t size = load_integer(field, sizeof field);
        if (size <= RECORD_FRAMING || size > records_bound(portion) - records->size)
            return haul_records_damaged(&decoder->plan, portion->first_tile + tile, error);
        uint8_t *rest = put_bytes(decoder->records + records->size, field, sizeof field);
        HAUL_TRY(read_all(decoder, rest, size - sizeof field, error));
        records->size += size;
    }
    return HAUL_OK;
}

static enum haul_status check_ending(struct haul_decoder *decoder, struct haul_error *error)
{
    uint64_t entries[512];
    uint64_t stored = 0;
    size_t count;
    for (size_t left = decoder->plan.tiling.tile_count; left > 0; left -= count) {
        count = smaller(left, sizeof entries / INDEX_ENTRY_SIZE);
        HAUL_TRY(read_all(decoder, entries, count * INDEX_ENTRY_SIZE, error));
        for (size_t entry = 0; entry < count; entry++)
            stored = digest(stored, entries[entry]);
    }
    if (stored != decoder->index_digest)
        return haul_fail(error, HAUL_DAMAGED, "the stream's index is damaged");
    HAUL_TRY(read_some(decoder, entries, 1, &count, error));
    if (count > 0)
        return haul_fail(error, HAUL_DAMAGED, "other data follows the stream's %zu bytes",
                         decoder->position - 1);
    decoder->ended = true;
    return HAUL_OK;
}

enum haul_status haul_decoder_read(struct haul_decoder *decoder, const void **values, size_t *size,
                                   struct haul_error *error)
{
    *values = decoder->values;
    *size = 0;
    struct portion portion =
        haul_records_portion(decoder->codec, &decoder->plan, decoder->next_tile);
    if (portion.tile_count == 0)
        return decoder->ended ? HAUL_OK : check_ending(decoder, error);
    struct records records;
    HAUL_TRY(read_records(decoder, &portion, &records, error));
    HAUL_TRY(haul_records_decode(decoder->codec, &decoder->plan, &portion, records, decoder->values,
                                 error));
    decoder->next_tile += portion.tile_count;
    *size = portion.size;
    return HAUL_OK;
}

void haul_decoder_destroy(struct haul_decoder *decoder)
{
    if (!decoder)
        return;
    free(decoder->values);
    free(decoder->index);
    free(decoder->records);
    free(decoder);
}
