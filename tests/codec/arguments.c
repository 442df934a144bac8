/* Wrong calls and short buffers are refused, with the reason. */
#include "support/checks.h"

#include <math.h>
#include <stdlib.h>

static void expect_bad_call(struct haul_codec *codec, struct haul_array array,
                            struct haul_settings settings, const char *words)
{
    const double values[1] = {0};
    uint8_t stream[256];
    size_t size;
    assert_refused(
        haul_compress(codec, &array, values, &settings, stream, sizeof stream, &size, &error),
        HAUL_BAD_ARGUMENT, words);
    struct buffer written = {0};
    struct haul_encoder *encoder;
    assert_refused(haul_encoder_create(codec, &array, &settings, NULL, buffer_sink(&written),
                                       &encoder, &error),
                   HAUL_BAD_ARGUMENT, words);
    assert_null(encoder);
    assert_int_equal(written.size, 0);
    struct haul_survey *survey;
    assert_refused(haul_survey_create(codec, &array, &settings, &survey, &error), HAUL_BAD_ARGUMENT,
                   words);
    assert_null(survey);
}

static void a_wrong_array_is_refused(void **state)
{
    const uint64_t vast = (uint64_t)1 << 32;
    const struct {
        struct haul_array array;
        const char *words;
    } cases[] = {
        {{.type = 0}, "no type 0"},
        {{.type = HAUL_U64 + 1}, "no type 15"},
        {{.type = HAUL_F32, .rank = HAUL_MAX_RANK + 1}, "65 axes"},
        {ARRAY(HAUL_F32, vast, 1 << 15), "256 TiB"},
        {ARRAY(HAUL_F32, vast, vast), "256 TiB"},
        {ARRAY(HAUL_F64, 0, UINT64_MAX), "256 TiB"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        expect_bad_call(*state, cases[index].array, (struct haul_settings){0}, cases[index].words);
        assert_int_equal(haul_compress_bound(&cases[index].array), 0);
    }
}

static void wrong_settings_are_refused(void **state)
{
    const struct {
        struct haul_settings settings;
        const char *words;
    } cases[] = {
        {{.mode = HAUL_ABSOLUTE, .bound = -1}, "the bound is -1"},
        {{.mode = HAUL_ABSOLUTE, .bound = INFINITY}, "finite"},
        {{.mode = HAUL_RELATIVE, .bound = NAN}, "finite"},
        {{.bound = 0.1}, "lossless"},
        {{.mode = 99}, "no mode 99"},
        {{.preset = 99}, "no preset 99"},
        {{.fill_count = HAUL_MAX_FILLS + 1}, "5 fill values"},
        {{.fill_count = 1, .fills = {1e39}}, "beyond the range of f32"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        expect_bad_call(*state, (struct haul_array){.type = HAUL_F32}, cases[index].settings,
                        cases[index].words);
}

static void a_codec_that_cannot_be_made_is_refused(void **state)
{
    (void)state;
    struct haul_codec *codec;
    assert_refused(haul_codec_create(1000000, &codec, &error), HAUL_BAD_ARGUMENT, "threads");
    assert_null(codec);
    setenv("SHORTHAUL_ISA", "abacus", true);
    assert_refused(haul_codec_create(1, &codec, &error), HAUL_BAD_ARGUMENT, "'abacus'");
    setenv("SHORTHAUL_ISA", haul_isa_available(HAUL_ISA_NEON) ? "avx2" : "neon", true);
    assert_refused(haul_codec_create(1, &codec, &error), HAUL_UNSUPPORTED, "this CPU lacks");
    assert_null(codec);
    unsetenv("SHORTHAUL_ISA");
}

static void a_stream_needs_its_own_size_and_no_more(void **state)
{
    (void)state;
    struct haul_codec *codec = make_codec(2);
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct specimen specimen = specimen_draw(seed, seed % 20 ? 1000 : 120000);
        expect_capacities_respected(codec, &specimen, write_stream);
        specimen_release(&specimen);
    }
    haul_codec_destroy(codec);
}

static void a_short_array_is_left_untouched(void **state)
{
    struct specimen specimen = specimen_make((struct haul_array)ARRAY(HAUL_F32, 100), NOISE, 0.1);
    struct buffer stream = stream_of(*state, &specimen);
    uint8_t values[399] = {0};
    assert_refused(haul_decompress(*state, stream.at, stream.size, values, sizeof values, &error),
                   HAUL_NO_SPACE, "400 bytes");
    assert_memory_equal(values, (uint8_t[sizeof values]){0}, sizeof values);
    buffer_release(stream);
    specimen_release(&specimen);
}

static void an_empty_array_needs_no_memory(void **state)
{
    const struct haul_array array = ARRAY(HAUL_F32, 3, 0);
    const struct haul_settings settings = {.mode = HAUL_RELATIVE, .bound = 0.1};
    uint8_t stream[256];
    size_t size = 0;
    assert_ok(haul_compress(*state, &array, NULL, &settings, stream, sizeof stream, &size, NULL));
    assert_ok(haul_decompress(*state, stream, size, NULL, 0, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_array_is_refused),
        cmocka_unit_test(wrong_settings_are_refused),
        cmocka_unit_test(a_codec_that_cannot_be_made_is_refused),
        cmocka_unit_test(a_stream_needs_its_own_size_and_no_more),
        cmocka_unit_test(a_short_array_is_left_untouched),
        cmocka_unit_test(an_empty_array_needs_no_memory),
    };
    return run_with_codec(tests);
}
