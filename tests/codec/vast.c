/* An array of more than 2^32 values goes through, in pieces and in part. */
#include "support/checks.h"

enum {
    PIECE = 1 << 20, /* values; each piece has one throughout */
    PIECES = 4099,
};

static uint8_t value_of(size_t index)
{
    return (uint8_t)(index / PIECE % 251);
}

static struct buffer encode(struct haul_codec *codec)
{
    const struct haul_array array = ARRAY(HAUL_U8, (uint64_t)PIECES * PIECE);
    struct buffer stream = {0}, piece = buffer_make(PIECE, 0);
    struct haul_encoder *encoder;
    assert_ok(haul_encoder_create(codec, &array, &(struct haul_settings){0}, NULL,
                                  buffer_sink(&stream), &encoder, NULL));
    for (size_t first = 0; first < array.shape[0]; first += PIECE) {
        memset(piece.at, value_of(first), PIECE);
        assert_ok(haul_encoder_write(encoder, piece.at, PIECE, NULL));
    }
    assert_ok(haul_encoder_finish(encoder, NULL));
    haul_encoder_destroy(encoder);
    buffer_release(piece);
    return stream;
}

static void expect_every_piece(struct haul_codec *codec, struct buffer stream)
{
    struct haul_decoder *decoder;
    struct cursor cursor = {stream.at, stream.size};
    assert_ok(haul_decoder_create(codec, cursor_source(&cursor), &decoder, NULL));
    size_t position = 0, size;
    do {
        const void *values;
        assert_ok(haul_decoder_read(decoder, &values, &size, NULL));
        for (size_t at = 0; at < size; at += 4093)
            assert_int_equal(((const uint8_t *)values)[at], value_of(position + at));
        position += size;
    } while (size > 0);
    assert_int_equal(position, (size_t)PIECES * PIECE);
    haul_decoder_destroy(decoder);
}

static void a_vast_array_goes_through(void **state)
{
    struct buffer stream = encode(*state);
    expect_every_piece(*state, stream);
    const uint64_t start = ((uint64_t)1 << 32) + PIECE - 1, count = 2;
    uint8_t pair[2];
    assert_ok(haul_decompress_region(*state, stream.at, stream.size, &start, &count, pair,
                                     sizeof pair, NULL));
    assert_true(pair[0] == value_of(start) && pair[1] == value_of(start + 1));
    buffer_release(stream);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_vast_array_goes_through)};
    return run_with_codec(tests);
}
