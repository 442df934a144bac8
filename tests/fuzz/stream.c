/* Any bytes are refused with a message or decoded within bounds, in memory and in pieces, and two
 * instruction sets agree on which. */
#include "codecs.h"

#include "codec/header.h"
#include "codec/records.h"

/* Makes the last record's size fit what is there, so that bytes can be inserted or removed. */
static void mend_last_record(uint8_t *stream, size_t size)
{
    struct haul_info info;
    if (haul_inspect(stream, size, &info, NULL) != HAUL_OK || info.tile_count == 0)
        return;
    size_t end = size - info.tile_count * INDEX_ENTRY_SIZE;
    size_t start = load_integer(stream + size - INDEX_ENTRY_SIZE, INDEX_ENTRY_SIZE);
    if (start < end - RECORD_FRAMING)
        put_integer(stream + start, end - start, RECORD_SIZE_FIELD);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    size = mutate_or_restart(bytes, size, capacity, seed, write_stream);
    if (seed % 8 != 0)
        mend_last_record(bytes, size);
    return size;
}

static bool decode_whole(struct haul_codec *codec, const uint8_t *bytes, size_t size,
                         struct buffer values)
{
    struct haul_error error = {0};
    enum haul_status status = haul_decompress(codec, bytes, size, values.at, values.size, &error);
    REQUIRE(status == HAUL_OK || (status == error.status && error.message[0] != '\0'));
    return status == HAUL_OK;
}

static bool decode_pieces(const uint8_t *bytes, size_t size, struct buffer *values)
{
    struct haul_error error = {0};
    struct haul_source source = cursor_source(&(struct cursor){bytes, size});
    enum haul_status status = decode_source(fuzzer_codec(false), source, values, &error);
    REQUIRE(status == HAUL_OK || (status == error.status && error.message[0] != '\0'));
    return status == HAUL_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct plan plan = {0};
    if (haul_header_read(bytes, size, &plan, NULL) != HAUL_OK)
        plan.info.size = 0;
    if (plan.info.size > MAX_DECODED_SIZE)
        return 0;
    struct buffer reference = buffer_make(plan.info.size, 0);
    struct buffer whole = buffer_make(plan.info.size, size % 8);
    struct buffer pieces = {0};
    bool sound = decode_whole(fuzzer_codec(true), bytes, size, reference);
    REQUIRE(decode_whole(fuzzer_codec(false), bytes, size, whole) == sound);
    REQUIRE(decode_pieces(bytes, size, &pieces) == sound);
    REQUIRE(!sound || (buffer_equal(whole, reference) && buffer_equal(pieces, reference)));
    buffer_release(pieces);
    buffer_release(whole);
    buffer_release(reference);
    return 0;
}
