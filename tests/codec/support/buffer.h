/* Bytes on the heap, and the codec's sinks and sources over them. */
#ifndef TESTS_CODEC_SUPPORT_BUFFER_H
#define TESTS_CODEC_SUPPORT_BUFFER_H

#include <shorthaul/codec.h>

/* The bytes end where their allocation does, so that a sanitizer sees any overrun. */
struct buffer {
    uint8_t *at;
    size_t size;
    void *allocation;
};

/* These abort if memory is short. The bytes start `skew` past an aligned address. */
struct buffer buffer_make(size_t size, size_t skew);
struct buffer buffer_copy(const void *bytes, size_t size, size_t skew);
void buffer_append(struct buffer *buffer, const void *bytes, size_t size);

bool buffer_equal(struct buffer a, struct buffer b);
void buffer_release(struct buffer buffer);

/* Appends to `buffer`, which may start zeroed. */
struct haul_sink buffer_sink(struct buffer *buffer);

struct cursor {
    const uint8_t *at;
    size_t left;
};

struct haul_source cursor_source(struct cursor *cursor);

/* Runs the streaming decoder to its end, and appends what it gives to `values`. */
enum haul_status decode_source(struct haul_codec *codec, struct haul_source source,
                               struct buffer *values, struct haul_error *error);

#endif
