/* The codec inside somebody else's program: its floating-point mode, its threads, its forks. */
#include "support/checks.h"

#include <fenv.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

/* The register that holds the rounding mode, the traps and the handling of subnormals. */
#if defined(__x86_64__)
#define FLUSH_TO_ZERO 0x8040U
#define read_controls __builtin_ia32_stmxcsr
#define write_controls __builtin_ia32_ldmxcsr
#elif defined(__aarch64__)
#define FLUSH_TO_ZERO (1U << 24)
#define read_controls __builtin_aarch64_get_fpcr
#define write_controls __builtin_aarch64_set_fpcr
#else
#define FLUSH_TO_ZERO 0U
#define read_controls() ((unsigned)fegetround())
#define write_controls(controls) (void)(controls)
#endif

struct mode {
    int rounding, traps;
    unsigned flush;
};

/* Most Arm processors cannot trap, and ignore the request. */
static void enter(struct mode mode)
{
    feclearexcept(FE_ALL_EXCEPT);
    fesetround(mode.rounding);
    feenableexcept(mode.traps);
    write_controls(read_controls() | mode.flush);
}

static void expect_mode_ignored(struct haul_codec *codec, struct mode mode,
                                const struct specimen *specimen)
{
    struct buffer stream = stream_of(codec, specimen);
    struct buffer frame = frame_of(codec, specimen);
    struct buffer values = values_of_stream(codec, stream, 0);
    enter(mode);
    unsigned before = read_controls();
    struct buffer stream_in_mode = stream_of(codec, specimen);
    struct buffer frame_in_mode = frame_of(codec, specimen);
    struct buffer values_in_mode = values_of_stream(codec, stream, 0);
    unsigned after = read_controls();
    int raised = fetestexcept(FE_ALL_EXCEPT);
    fesetenv(FE_DFL_ENV);
    assert_int_equal(after, before);
    assert_int_equal(raised, 0);
    expect_same(specimen, "stream", stream, stream_in_mode);
    expect_same(specimen, "frame", frame, frame_in_mode);
    expect_same(specimen, "values", values, values_in_mode);
    buffer_release(values);
    buffer_release(frame);
    buffer_release(stream);
}

static void the_floating_point_mode_changes_nothing_and_is_kept(void **state)
{
    (void)state;
    const struct mode modes[] = {
        {FE_TONEAREST, 0, 0},
        {FE_UPWARD, 0, 0},
        {FE_DOWNWARD, 0, 0},
        {FE_TOWARDZERO, 0, 0},
        {FE_TONEAREST, 0, FLUSH_TO_ZERO},
        {FE_TONEAREST, FE_ALL_EXCEPT, 0},
    };
    for (size_t index = 0; index < COUNT_OF(modes); index++) {
        enter(modes[index]); /* which the codec's threads inherit */
        struct haul_codec *codec = make_codec(2);
        fesetenv(FE_DFL_ENV);
        for (uint64_t seed = 0; seed < affordable(450); seed++) {
            struct specimen specimen = specimen_draw_mixed(seed, 500);
            expect_mode_ignored(codec, modes[index], &specimen);
            specimen_release(&specimen);
        }
        struct specimen tiles =
            specimen_make((struct haul_array)ARRAY(HAUL_F32, 100000), SUBNORMAL, 0.3);
        tiles.settings.mode = HAUL_RELATIVE;
        expect_mode_ignored(codec, modes[index], &tiles);
        tiles.settings.mode = HAUL_PSNR;
        expect_mode_ignored(codec, modes[index], &tiles);
        specimen_release(&tiles);
        haul_codec_destroy(codec);
    }
}

/* Work for another thread or process, where cmocka's assertions do not reach. */
struct errand {
    struct haul_codec *codec;
    const struct specimen *specimen;
    struct buffer expected;
    bool succeeded;
};

static void *run_errand(void *context)
{
    struct errand *errand = context;
    struct buffer stream = buffer_make(errand->expected.size, 0);
    errand->succeeded = write_stream(errand->codec, errand->specimen, stream.at, stream.size,
                                     &stream.size) == HAUL_OK &&
                        buffer_equal(stream, errand->expected);
    buffer_release(stream);
    haul_codec_destroy(errand->codec);
    return NULL;
}

static struct specimen several_tiles(void)
{
    return specimen_make((struct haul_array)ARRAY(HAUL_F32, 300, 500), MASKED, 0.01);
}

static void codecs_on_different_threads_share_nothing(void **state)
{
    struct specimen specimen = several_tiles();
    struct buffer stream = stream_of(*state, &specimen);
    struct errand errands[4];
    pthread_t threads[COUNT_OF(errands)];
    for (size_t index = 0; index < COUNT_OF(errands); index++)
        errands[index] = (struct errand){make_codec(2), &specimen, stream, false};
    for (size_t index = 0; index < COUNT_OF(errands); index++)
        assert_int_equal(pthread_create(&threads[index], NULL, run_errand, &errands[index]), 0);
    for (size_t index = 0; index < COUNT_OF(errands); index++) {
        assert_int_equal(pthread_join(threads[index], NULL), 0);
        assert_true(errands[index].succeeded);
    }
    buffer_release(stream);
    specimen_release(&specimen);
}

static void a_codec_works_in_a_forked_child_without_its_threads(void **state)
{
    (void)state;
    struct specimen specimen = several_tiles();
    struct haul_codec *codec = make_codec(3);
    struct errand errand = {codec, &specimen, stream_of(codec, &specimen), false};
    pid_t child = fork();
    if (child == 0) {
        alarm(60); /* the likely fault is to wait for ever */
        run_errand(&errand);
        _exit(!errand.succeeded);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    run_errand(&errand);
    assert_true(errand.succeeded);
    buffer_release(errand.expected);
    specimen_release(&specimen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_floating_point_mode_changes_nothing_and_is_kept),
        cmocka_unit_test(codecs_on_different_threads_share_nothing),
        cmocka_unit_test(a_codec_works_in_a_forked_child_without_its_threads),
    };
    return run_with_codec(tests);
}
