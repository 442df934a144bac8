/* A relative bound is a share of the range of the valid values. */
#include "support/checks.h"

#include "base/bytes.h"

#include <float.h>
#include <math.h>

static double absolute_bound_of(struct buffer stream)
{
    struct haul_info info;
    assert_ok(haul_inspect(stream.at, stream.size, &info, NULL));
    return info.absolute_bound;
}

static enum haul_status attempt(struct haul_codec *codec, const struct specimen *specimen,
                                struct haul_error *error)
{
    struct buffer room = buffer_make(haul_compress_bound(&specimen->array), 0);
    enum haul_status status =
        haul_compress(codec, &specimen->array, specimen->values.at, &specimen->settings, room.at,
                      room.size, &room.size, error);
    buffer_release(room);
    return status;
}

/* Coarse types are exact under a tight bound, and the range of large integers is rounded down. */
static bool uses_whole_share(enum haul_type type, long double share)
{
    return type <= HAUL_F64 ? share >= FLT_MIN && share <= FLT_MAX
                            : type < HAUL_I64 && share >= 1 && share <= FLT_MAX;
}

static void the_bound_is_its_share_of_the_range(void **state)
{
    size_t refused = 0;
    for (uint64_t seed = 0; seed < affordable(3000); seed++) {
        struct specimen specimen = specimen_draw_mixed(seed, 1000);
        specimen.settings.mode = HAUL_RELATIVE;
        specimen.settings.bound = ldexp(0.7, -(int)(seed % 30));
        if (attempt(*state, &specimen, NULL) == HAUL_BAD_INPUT) {
            refused++;
        } else {
            struct buffer stream = stream_of(*state, &specimen);
            struct buffer decoded = values_of_stream(*state, stream, 0);
            double bound = absolute_bound_of(stream);
            long double share = specimen.settings.bound * specimen_range(&specimen);
            assert_true(bound <= share);
            assert_true(!uses_whole_share(specimen.array.type, share * (1 - 1e-12)) ||
                        bound > share * (1 - 1e-12));
            expect_promises_kept(&specimen, decoded, bound);
            buffer_release(decoded);
            buffer_release(stream);
        }
        specimen_release(&specimen);
    }
    assert_in_range(refused, 1, affordable(750));
}

/* Values between 260 and 300, but for `outlier` here and there. */
static struct specimen field_with(enum haul_type type, double outlier)
{
    struct specimen specimen = specimen_make((struct haul_array)ARRAY(type, 30, 40), SMOOTH, 1e-3);
    specimen.settings.mode = HAUL_RELATIVE;
    size_t size = haul_type_size(type);
    for (size_t at = 0; at < specimen.values.size; at += 97 * size)
        put_integer(specimen.values.at + at, bits_of_value(outlier, size), size);
    return specimen;
}

static void an_isolated_extreme_is_refused_until_it_is_declared(void **state)
{
    const struct {
        double fill;
        const char *advice;
    } cases[] = {
        {1e20, "--fill 1e+20,"}, {-1e34, "--fill -1e+34,"},  {9.96921e36, "--fill 9.96921e+36,"},
        {-999, "--fill -999,"},  {-999.9, "--fill -999.9,"}, {-32767, "--fill -32767,"},
    };
    for (enum haul_type type = HAUL_F32; type <= HAUL_F64; type++) {
        for (size_t index = 0; index < COUNT_OF(cases); index++) {
            struct specimen specimen = field_with(type, cases[index].fill);
            assert_refused(attempt(*state, &specimen, &error), HAUL_BAD_INPUT, cases[index].advice);
            specimen.settings.fills[specimen.settings.fill_count++] = cases[index].fill;
            struct buffer stream = stream_of(*state, &specimen);
            assert_true(absolute_bound_of(stream) <= 40e-3);
            buffer_release(stream);
            specimen_release(&specimen);
        }
    }
}

static void an_ordinary_extreme_is_accepted(void **state)
{
    const double outliers[] = {0, 1000, -500, NAN, INFINITY, -INFINITY};
    for (size_t index = 0; index < COUNT_OF(outliers); index++) {
        struct specimen specimen = field_with(HAUL_F32, outliers[index]);
        assert_ok(attempt(*state, &specimen, NULL));
        specimen_release(&specimen);
    }
}

static void a_fill_at_each_end_is_refused(void **state)
{
    struct specimen specimen = field_with(HAUL_F64, 1e20);
    put_double(specimen.values.at, -1e20);
    assert_refused(attempt(*state, &specimen, &error), HAUL_BAD_INPUT, "--fill");
    specimen_release(&specimen);
}

static void an_encoder_takes_its_bound_from_a_whole_survey(void **state)
{
    struct haul_codec *codec = make_codec(3);
    struct specimen specimen =
        specimen_make((struct haul_array)ARRAY(HAUL_F32, 200000), NOISE, 0.1);
    const struct haul_array *array = &specimen.array;
    struct haul_settings *settings = &specimen.settings;
    settings->mode = HAUL_RELATIVE;
    struct buffer written = {0};
    struct haul_sink sink = buffer_sink(&written);
    struct haul_encoder *encoder;
    assert_refused(haul_encoder_create(codec, array, settings, NULL, sink, &encoder, &error),
                   HAUL_BAD_ARGUMENT, "needs a survey");

    struct haul_survey *survey;
    assert_ok(haul_survey_create(codec, array, settings, &survey, NULL));
    haul_survey_add(survey, specimen.values.at, 28);
    assert_refused(haul_encoder_create(codec, array, settings, survey, sink, &encoder, &error),
                   HAUL_BAD_ARGUMENT, "whole array");
    haul_survey_add(survey, specimen.values.at + 28, specimen.values.size - 28);
    struct haul_settings other = *settings;
    other.fill_count = 1;
    assert_refused(haul_encoder_create(codec, array, &other, survey, sink, &encoder, &error),
                   HAUL_BAD_ARGUMENT, "same fills");

    assert_ok(haul_encoder_create(codec, array, settings, survey, sink, &encoder, NULL));
    assert_ok(haul_encoder_write(encoder, specimen.values.at, specimen.values.size, NULL));
    assert_ok(haul_encoder_finish(encoder, NULL));
    expect_same(&specimen, "stream", written, stream_of(*state, &specimen));
    haul_encoder_destroy(encoder);
    haul_survey_destroy(survey);
    buffer_release(written);
    specimen_release(&specimen);
    haul_codec_destroy(codec);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bound_is_its_share_of_the_range),
        cmocka_unit_test(an_isolated_extreme_is_refused_until_it_is_declared),
        cmocka_unit_test(an_ordinary_extreme_is_accepted),
        cmocka_unit_test(a_fill_at_each_end_is_refused),
        cmocka_unit_test(an_encoder_takes_its_bound_from_a_whole_survey),
    };
    return run_with_codec(tests);
}
