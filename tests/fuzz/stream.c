/* Any bytes are refused with a message or decoded within bounds, in memory and in pieces, and two
 * instruction sets agree on which. */
#include "codecs.h"

#include "codec/header.h"

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    return mutate_stream(bytes, size, capacity, seed);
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
