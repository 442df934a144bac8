#include "buffer.h"

#include "base/integers.h"

#include <stdlib.h>
#include <string.h>

static uint8_t *reallocate(void *allocation, size_t size)
{
    uint8_t *memory = realloc(allocation, larger(size, 1));
    if (!memory)
        abort();
    return memory;
}

struct buffer buffer_make(size_t size, size_t skew)
{
    uint8_t *memory = reallocate(NULL, skew + size);
    return (struct buffer){memory + skew, size, memory};
}

struct buffer buffer_copy(const void *bytes, size_t size, size_t skew)
{
    struct buffer buffer = buffer_make(size, skew);
    if (size > 0)
        memcpy(buffer.at, bytes, size);
    return buffer;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    size_t skew = (uintptr_t)buffer->at - (uintptr_t)buffer->allocation;
    uint8_t *memory = reallocate(buffer->allocation, skew + buffer->size + size);
    memcpy(memory + skew + buffer->size, bytes, size);
    buffer->allocation = memory;
    buffer->at = memory + skew;
    buffer->size += size;
}

bool buffer_equal(struct buffer a, struct buffer b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.at, b.at, a.size) == 0);
}

void buffer_release(struct buffer buffer)
{
    free(buffer.allocation);
}

static enum haul_status write_to_buffer(void *context, const void *bytes, size_t size,
                                        struct haul_error *error)
{
    (void)error;
    buffer_append(context, bytes, size);
    return HAUL_OK;
}

struct haul_sink buffer_sink(struct buffer *buffer)
{
    return (struct haul_sink){write_to_buffer, buffer};
}

static enum haul_status read_at_cursor(void *context, void *bytes, size_t size, size_t *count,
                                       struct haul_error *error)
{
    (void)error;
    struct cursor *cursor = context;
    *count = smaller(size, cursor->left);
    memcpy(bytes, cursor->at, *count);
    cursor->at += *count;
    cursor->left -= *count;
    return HAUL_OK;
}

struct haul_source cursor_source(struct cursor *cursor)
{
    return (struct haul_source){read_at_cursor, cursor};
}

enum haul_status decode_source(struct haul_codec *codec, struct haul_source source,
                               struct buffer *values, struct haul_error *error)
{
    struct haul_decoder *decoder;
    enum haul_status status = haul_decoder_create(codec, source, &decoder, error);
    for (size_t size = 1; status == HAUL_OK && size > 0;) {
        const void *piece;
        status = haul_decoder_read(decoder, &piece, &size, error);
        if (status == HAUL_OK)
            buffer_append(values, piece, size);
    }
    haul_decoder_destroy(decoder);
    return status;
}
