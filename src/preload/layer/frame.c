#include "preload/layer/frame.h"

#include <string.h>

enum {
    VERSION = 1,
    HEADER_SIZE = sizeof(struct frame_header),
    LEAST_SAVING_DIVISOR = 32,
};

static size_t longest_frame_within(size_t size, enum frame_kind kind)
{
    return size - (size - kind) % FRAME_MODULUS;
}

static size_t shortest_frame_holding(size_t size, enum frame_kind kind)
{
    size_t least = size > FRAME_SHORTEST ? size : FRAME_SHORTEST;
    return longest_frame_within(least + FRAME_MODULUS - 1, kind);
}

/* Writes the header and the padding around a body that is in place, and gives the length. */
static size_t seal(const struct frame_draft *draft, enum frame_encoding encoding, size_t body_size)
{
    struct frame_header header = {
        .version = VERSION,
        .encoding = encoding,
        .message_size = (uint32_t)draft->size,
        .body_size = (uint32_t)body_size,
        .ticket = draft->ticket,
    };
    size_t used = HEADER_SIZE + body_size;
    size_t length = shortest_frame_holding(used, draft->kind);
    memcpy(draft->frame, &header, HEADER_SIZE);
    memset(draft->frame + used, 0, length - used);
    return length;
}

size_t frame_compress(const struct frame_draft *draft, struct haul_codec *codec,
                      enum haul_type type)
{
    size_t worthwhile = draft->size - draft->size / LEAST_SAVING_DIVISOR;
    size_t longest = longest_frame_within(worthwhile, draft->kind);
    size_t body_size;
    if (longest < FRAME_SHORTEST ||
        haul_message_compress(codec, type, draft->message, draft->size, draft->frame + HEADER_SIZE,
                              longest - HEADER_SIZE, &body_size, NULL) != HAUL_OK)
        return 0;
    return seal(draft, FRAME_COMPRESSED, body_size);
}

size_t frame_store(const struct frame_draft *draft, size_t *tail_size)
{
    size_t body_size = longest_frame_within(draft->size, draft->kind) - HEADER_SIZE;
    memcpy(draft->frame + HEADER_SIZE, draft->message, body_size);
    *tail_size = draft->size - body_size;
    return seal(draft, FRAME_STORED, body_size);
}

size_t frame_tail_size(const struct frame_header *header)
{
    return header->encoding == FRAME_STORED ? header->message_size - header->body_size : 0;
}

bool frame_parse(const uint8_t *frame, size_t length, struct frame_header *header)
{
    memcpy(header, frame, HEADER_SIZE);
    return header->version == VERSION && header->reference == 0 &&
           (header->encoding == FRAME_STORED || header->encoding == FRAME_COMPRESSED) &&
           header->message_size >= length && header->message_size <= FRAME_LONGEST &&
           header->body_size <= length - HEADER_SIZE &&
           frame_tail_size(header) <= FRAME_LONGEST_TAIL;
}

bool frame_decode(const uint8_t *frame, const struct frame_header *header, struct haul_codec *codec,
                  uint8_t *message)
{
    const uint8_t *body = frame + HEADER_SIZE;
    if (header->encoding == FRAME_STORED) {
        memcpy(message, body, header->body_size);
        return true;
    }
    size_t size;
    return haul_message_size(body, header->body_size, &size, NULL) == HAUL_OK &&
           size == header->message_size &&
           haul_message_decompress(codec, body, header->body_size, message, size, NULL) == HAUL_OK;
}
