/* A target PSNR or ratio is met, by little, or refused. */
#include "support/checks.h"

#include <inttypes.h>

static double ratio_of(const struct specimen *specimen, struct buffer stream)
{
    return (double)specimen->values.size / (double)stream.size;
}

static enum haul_status find_bound(struct haul_codec *codec, const struct specimen *specimen,
                                   double *bound, struct haul_error *error)
{
    return haul_find_bound(codec, &specimen->array, specimen->values.at, &specimen->settings, bound,
                           error);
}

/* Checks the stream against its own header, and gives its PSNR or its ratio. */
static double achieved(struct haul_codec *codec, const struct specimen *specimen, double bound)
{
    struct buffer stream = stream_of(codec, specimen);
    struct buffer decoded = values_of_stream(codec, stream, 0);
    struct haul_info info;
    assert_ok(haul_inspect(stream.at, stream.size, &info, NULL));
    assert_true(info.absolute_bound == bound && info.settings.mode == specimen->settings.mode &&
                info.settings.bound == specimen->settings.bound);
    expect_promises_kept(specimen, decoded, bound);
    double result = specimen->settings.mode == HAUL_PSNR ? specimen_psnr(specimen, decoded.at)
                                                         : ratio_of(specimen, stream);
    buffer_release(decoded);
    buffer_release(stream);
    return result;
}

static void any_array_meets_its_target_or_is_refused(void **state)
{
    size_t seeds = 10 * KIND_COUNT, met = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        struct specimen specimen = specimen_draw_any(seed, affordable(2000));
        bool for_ratio = seed / KIND_COUNT % 2 && specimen.values.size > 0;
        specimen.settings.mode = for_ratio ? HAUL_RATIO : HAUL_PSNR;
        specimen.settings.bound = for_ratio ? 1 + (double)(seed % 11) : (double)(seed % 151);
        double bound;
        enum haul_status status = find_bound(*state, &specimen, &bound, NULL);
        assert_true(status == HAUL_OK || status == HAUL_BAD_INPUT);
        if (status == HAUL_OK && achieved(*state, &specimen, bound) < specimen.settings.bound)
            fail_msg("seed %" PRIu64 " misses its target", seed);
        met += status == HAUL_OK;
        specimen_release(&specimen);
    }
    assert_true(met > seeds / 2);
}

/* Large enough for the search to begin on a sample. */
static struct specimen field(enum haul_mode mode, double target, enum haul_preset preset)
{
    struct specimen specimen =
        specimen_make((struct haul_array)ARRAY(HAUL_F32, affordable(1100), 1000), NOISE, 0);
    specimen.settings = (struct haul_settings){.mode = mode, .preset = preset, .bound = target};
    return specimen;
}

static void a_target_is_met_by_little_and_alike_everywhere(void **state)
{
    struct haul_codec *other = make_codec_for(HAUL_ISA_PORTABLE, 3);
    for (enum haul_preset preset = HAUL_FAST; preset <= HAUL_SMALL; preset++) {
        for (enum haul_mode mode = HAUL_PSNR; mode <= HAUL_RATIO; mode++) {
            double target = mode == HAUL_PSNR ? 60 : 4.5, bound, again;
            struct specimen specimen = field(mode, target, preset);
            assert_ok(find_bound(*state, &specimen, &bound, NULL));
            assert_ok(find_bound(other, &specimen, &again, NULL));
            assert_true(again == bound);
            double result = achieved(*state, &specimen, bound);
            assert_true(result >= target && result < (mode == HAUL_PSNR ? 60.3 : 4.5 * 1.04));
            specimen_release(&specimen);
        }
    }
    haul_codec_destroy(other);
}

static void a_ratio_that_needs_no_loss_gets_none(void **state)
{
    struct specimen specimen = specimen_make((struct haul_array)ARRAY(HAUL_F64, 9000), RUNS, 0);
    specimen.settings = (struct haul_settings){.mode = HAUL_RATIO, .bound = 2};
    assert_true(achieved(*state, &specimen, 0) >= 2);
    specimen_release(&specimen);
}

static void a_ratio_out_of_reach_is_refused_with_the_best(void **state)
{
    struct specimen specimen = specimen_make((struct haul_array)ARRAY(HAUL_F32, 1000), NOISE, 0);
    specimen.settings = (struct haul_settings){.mode = HAUL_RATIO, .bound = 1000};
    double bound;
    assert_refused(find_bound(*state, &specimen, &bound, &error), HAUL_BAD_INPUT,
                   "the best for this array is");
    specimen_release(&specimen);
}

static void an_undeclared_fill_cannot_set_the_peak(void **state)
{
    struct specimen specimen = specimen_make((struct haul_array)ARRAY(HAUL_F32, 5000), MASKED, 0);
    specimen.settings = (struct haul_settings){.mode = HAUL_PSNR, .bound = 60};
    double bound;
    assert_refused(find_bound(*state, &specimen, &bound, &error), HAUL_BAD_INPUT, "--fill");
    specimen_release(&specimen);
}

static void an_encoder_cannot_search(void **state)
{
    struct haul_encoder *encoder;
    struct haul_array array = ARRAY(HAUL_F32, 10);
    struct haul_settings settings = {.mode = HAUL_PSNR, .bound = 60};
    assert_refused(haul_encoder_create(*state, &array, &settings, NULL, (struct haul_sink){0},
                                       &encoder, &error),
                   HAUL_BAD_ARGUMENT, "haul_find_bound");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_array_meets_its_target_or_is_refused),
        cmocka_unit_test(a_target_is_met_by_little_and_alike_everywhere),
        cmocka_unit_test(a_ratio_that_needs_no_loss_gets_none),
        cmocka_unit_test(a_ratio_out_of_reach_is_refused_with_the_best),
        cmocka_unit_test(an_undeclared_fill_cannot_set_the_peak),
        cmocka_unit_test(an_encoder_cannot_search),
    };
    return run_with_codec(tests);
}
