/* Any bytes are refused with a message or decoded within bounds, whole, in pieces and in part, and
 * two instruction sets agree on which. */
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

/* The last two thirds of each axis, which end where the array does. */
static void decode_region(const uint8_t *bytes, size_t size, const struct haul_array *array,
                          const struct buffer *whole)
{
    uint64_t start[HAUL_MAX_RANK], count[HAUL_MAX_RANK];
    size_t value_size = haul_type_size(array->type), part_size = value_size;
    for (unsigned axis = 0; axis < array->rank; axis++) {
        start[axis] = array->shape[axis] / 3;
        count[axis] = array->shape[axis] - start[axis];
        part_size *= count[axis];
    }
    struct buffer part = buffer_make(part_size, 0);
    enum haul_status status = haul_decompress_region(fuzzer_codec(false), bytes, size, start, count,
                                                     part.at, part.size, NULL);
    REQUIRE(!whole ||
            (status == HAUL_OK && memcmp(part.at + part.size - value_size,
                                         whole->at + whole->size - value_size, value_size) == 0));
    buffer_release(part);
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
    if (plan.info.size > 0)
        decode_region(bytes, size, &plan.info.array, sound ? &whole : NULL);
    buffer_release(pieces);
    buffer_release(whole);
    buffer_release(reference);
    return 0;
}
