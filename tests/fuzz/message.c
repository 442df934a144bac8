/* Any bytes are refused or decoded within bounds as a frame, and two instruction sets agree. */
#include "codecs.h"

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    return mutate_or_restart(bytes, size, capacity, seed, write_frame);
}

static bool decode(struct haul_codec *codec, const uint8_t *bytes, size_t size,
                   struct buffer message)
{
    struct haul_error error = {0};
    enum haul_status status =
        haul_message_decompress(codec, bytes, size, message.at, message.size, &error);
    REQUIRE(status == HAUL_OK || (status == error.status && error.message[0] != '\0'));
    return status == HAUL_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    size_t message_size;
    if (haul_message_size(bytes, size, &message_size, NULL) != HAUL_OK ||
        message_size > MAX_DECODED_SIZE)
        message_size = 0;
    struct buffer reference = buffer_make(message_size, 0);
    struct buffer message = buffer_make(message_size, size % 8);
    bool sound = decode(fuzzer_codec(true), bytes, size, reference);
    REQUIRE(decode(fuzzer_codec(false), bytes, size, message) == sound);
    REQUIRE(!sound || buffer_equal(message, reference));
    buffer_release(message);
    buffer_release(reference);
    return 0;
}
