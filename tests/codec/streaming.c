/* Arrays in pieces give the bytes that whole arrays do. */
#include "support/checks.h"

#include "base/error.h"

/* Writes pieces of up to `most` bytes, or with 0 those that the encoder asks for. */
static enum haul_status encode_pieces(struct haul_codec *codec, const struct specimen *specimen,
                                      size_t most, struct haul_sink sink, struct haul_error *error)
{
    struct random random = {specimen->seed};
    struct haul_encoder *encoder;
    enum haul_status status = haul_encoder_create(codec, &specimen->array, &specimen->settings,
                                                  NULL, sink, &encoder, error);
    for (size_t at = 0, size; status == HAUL_OK && at < specimen->values.size; at += size) {
        size = most ? smaller(random_below(&random, most + 1), specimen->values.size - at)
                    : haul_encoder_wanted(encoder);
        status = haul_encoder_write(encoder, specimen->values.at + at, size, error);
    }
    if (status == HAUL_OK) {
        assert_int_equal(haul_encoder_wanted(encoder), 0);
        status = haul_encoder_finish(encoder, error);
    }
    haul_encoder_destroy(encoder);
    return status;
}

static void expect_pieces_agree(struct haul_codec *codec, struct specimen specimen)
{
    struct buffer stream = stream_of(codec, &specimen);
    const size_t piece_limits[] = {0, 1 + specimen.values.size / 500, 2 * specimen.values.size};
    for (size_t index = 0; index < COUNT_OF(piece_limits); index++) {
        struct buffer written = {0};
        assert_ok(
            encode_pieces(codec, &specimen, piece_limits[index], buffer_sink(&written), NULL));
        expect_same(&specimen, "the encoder's stream", stream, written);
    }
    struct buffer values = {0};
    struct cursor cursor = {stream.at, stream.size};
    assert_ok(decode_source(codec, cursor_source(&cursor), &values, NULL));
    expect_same(&specimen, "the decoder's values", values, values_of_stream(codec, stream, 0));
    buffer_release(values);
    buffer_release(stream);
    specimen_release(&specimen);
}

static void small_arrays_agree(void **state)
{
    for (uint64_t seed = 0; seed < affordable(900); seed++)
        expect_pieces_agree(*state, specimen_draw_mixed(seed, 1000));
}

/* A thread takes 2 MiB at a time. These end in a short band, a short tile, and both. */
static void arrays_of_several_portions_agree(void **state)
{
    const struct haul_array arrays[] = {
        ARRAY(HAUL_F64, 19, 31, 1031),
        ARRAY(HAUL_F64, 600001),
        {.type = HAUL_F64, .rank = 2, .shape = {601, 1009}, .big_endian = true},
    };
    struct haul_codec *codec = make_codec(2);
    for (size_t index = 0; index < COUNT_OF(arrays); index++)
        expect_pieces_agree(index % 2 ? codec : *state, specimen_make(arrays[index], MASKED, 0.01));
    haul_codec_destroy(codec);
}

static void the_encoder_counts_its_values(void **state)
{
    const struct haul_array array = ARRAY(HAUL_F32, 10);
    const struct haul_settings settings = {0};
    const uint8_t values[41] = {0};
    struct buffer written = {0};
    struct haul_encoder *encoders[3];
    for (size_t index = 0; index < COUNT_OF(encoders); index++)
        assert_ok(haul_encoder_create(*state, &array, &settings, NULL, buffer_sink(&written),
                                      &encoders[index], NULL));
    assert_refused(haul_encoder_write(encoders[0], values, 41, &error), HAUL_BAD_INPUT,
                   "more values than the 40 bytes");
    assert_ok(haul_encoder_write(encoders[1], values, 39, NULL));
    assert_refused(haul_encoder_finish(encoders[1], &error), HAUL_BAD_INPUT, "after 39 bytes");
    assert_ok(haul_encoder_write(encoders[2], values, 40, NULL));
    assert_ok(haul_encoder_finish(encoders[2], NULL));
    assert_refused(haul_encoder_finish(encoders[2], &error), HAUL_BAD_ARGUMENT, "already finished");
    for (size_t index = 0; index < COUNT_OF(encoders); index++)
        haul_encoder_destroy(encoders[index]);
    buffer_release(written);
}

/* A device that fails on one call, and counts them all. */
struct device {
    size_t calls, failing_call;
    struct haul_source source;
};

static enum haul_status write_to_device(void *context, const void *bytes, size_t size,
                                        struct haul_error *error)
{
    (void)bytes;
    (void)size;
    struct device *device = context;
    if (++device->calls == device->failing_call)
        return haul_fail(error, HAUL_SYSTEM_ERROR, "the device failed");
    return HAUL_OK;
}

static enum haul_status read_from_device(void *context, void *bytes, size_t size, size_t *count,
                                         struct haul_error *error)
{
    struct device *device = context;
    HAUL_TRY(write_to_device(device, bytes, size, error));
    return device->source.read(device->source.context, bytes, size, count, error);
}

static enum haul_status use_sink(struct haul_codec *codec, const struct specimen *specimen,
                                 struct device *device, struct haul_error *error)
{
    return encode_pieces(codec, specimen, 100000, (struct haul_sink){write_to_device, device},
                         error);
}

static enum haul_status use_source(struct haul_codec *codec, const struct specimen *specimen,
                                   struct device *device, struct haul_error *error)
{
    struct buffer stream = stream_of(codec, specimen);
    struct buffer values = {0};
    struct cursor cursor = {stream.at, stream.size};
    device->source = cursor_source(&cursor);
    enum haul_status status =
        decode_source(codec, (struct haul_source){read_from_device, device}, &values, error);
    buffer_release(values);
    buffer_release(stream);
    return status;
}

static void a_failure_of_any_write_or_read_ends_the_work(void **state)
{
    struct specimen specimen = specimen_make((struct haul_array)ARRAY(HAUL_F32, 40000), RUNS, 1);
    enum haul_status (*const uses[])(struct haul_codec *, const struct specimen *, struct device *,
                                     struct haul_error *) = {use_sink, use_source};
    for (size_t use = 0; use < COUNT_OF(uses); use++) {
        struct device sound = {0};
        assert_ok(uses[use](*state, &specimen, &sound, NULL));
        assert_true(sound.calls >= 3); /* the header, the records and the index */
        for (size_t call = 1; call <= sound.calls; call++) {
            struct device device = {.failing_call = call};
            assert_refused(uses[use](*state, &specimen, &device, &error), HAUL_SYSTEM_ERROR,
                           "the device failed");
            assert_int_equal(device.calls, call);
        }
    }
    specimen_release(&specimen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_arrays_agree),
        cmocka_unit_test(arrays_of_several_portions_agree),
        cmocka_unit_test(the_encoder_counts_its_values),
        cmocka_unit_test(a_failure_of_any_write_or_read_ends_the_work),
    };
    return run_with_codec(tests);
}
