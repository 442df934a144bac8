/* Any bytes of a frame's length are refused or decoded within bounds; and as a message, they come
 * back from a frame that is no longer than they are. */
#include "fuzzer.h"
#include "preload/layer/frame.h"

#include <string.h>

static void *allocate(size_t size)
{
    void *memory = calloc(size, 1);
    REQUIRE(memory);
    return memory;
}

/* Gives the message, less its tail, or NULL. */
static uint8_t *open_frame(const uint8_t *frame, size_t length, struct haul_codec *codec)
{
    struct frame_header header;
    if (!frame_parse(frame, length, &header))
        return NULL;
    uint8_t *message = allocate(header.message_size);
    if (frame_decode(frame, &header, codec, message))
        return message;
    free(message);
    return NULL;
}

static void require_round_trip(const struct frame_draft *draft, size_t length, size_t tail_size,
                               struct haul_codec *codec)
{
    REQUIRE(length <= draft->size && frame_kind_of(length) == draft->kind);
    uint8_t *message = open_frame(draft->frame, length, codec);
    REQUIRE(message && memcmp(message, draft->message, draft->size - tail_size) == 0);
    free(message);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct haul_codec *codec;
    REQUIRE(codec || haul_codec_create(1, &codec, NULL) == HAUL_OK);
    size_t padded_size = FRAME_SHORTEST + 2 + size;
    uint8_t *padded = memcpy(allocate(padded_size), bytes, size);
    free(open_frame(padded, FRAME_SHORTEST, codec));

    struct frame_draft draft = {padded, padded_size, size % 3 ? FRAME_STANDARD : FRAME_SYNCHRONOUS,
                                0, allocate(padded_size)};
    size_t tail_size, length = frame_store(&draft, &tail_size);
    require_round_trip(&draft, length, tail_size, codec);
    length = frame_compress(&draft, codec, HAUL_F64);
    if (length > 0)
        require_round_trip(&draft, length, 0, codec);
    free(draft.frame);
    free(padded);
    return 0;
}
