/* cmocka, and calls of the codec that fail the test unless they succeed. */
#ifndef TESTS_CODEC_SUPPORT_CHECKS_H
#define TESTS_CODEC_SUPPORT_CHECKS_H

#include "specimen.h"

#include "base/cpu.h"

/* cmocka.h needs these before it. */
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* `call` is given `&error`, and must fail with `expected` and a message that holds `words`. */
#define assert_refused(call, expected, words)                                                      \
    do {                                                                                           \
        struct haul_error error = {0};                                                             \
        assert_int_equal(call, expected);                                                          \
        assert_int_equal(error.status, expected);                                                  \
        if (!strstr(error.message, words))                                                         \
            fail_msg("'%s' does not say '%s'", error.message, words);                              \
    } while (0)

#define assert_ok(call) assert_int_equal(call, HAUL_OK)

/* A count of seeds or values, less where an emulator makes each one slow. */
static inline size_t affordable(size_t count)
{
#ifdef TESTS_ARE_EMULATED
    count /= 8;
#endif
    return count;
}

/* Runs `tests` with a codec of one thread as their state. */
#define run_with_codec(tests) cmocka_run_group_tests(tests, set_up_codec, tear_down_codec)
int set_up_codec(void **state);
int tear_down_codec(void **state);

struct haul_codec *make_codec(unsigned threads);
struct haul_codec *make_codec_for(enum haul_isa isa, unsigned threads);

/* Whatever the capacity, `write` must stay within it, and give the same bytes if they fit. */
void expect_capacities_respected(struct haul_codec *codec, const struct specimen *specimen,
                                 writer *write);

/* The caller releases what these give. Its alignment follows the specimen's seed. */
struct buffer stream_of(struct haul_codec *codec, const struct specimen *specimen);
struct buffer frame_of(struct haul_codec *codec, const struct specimen *specimen);
struct buffer round_trip(struct haul_codec *codec, const struct specimen *specimen);

struct buffer values_of_stream(struct haul_codec *codec, struct buffer stream, size_t skew);
struct buffer values_of_frame(struct haul_codec *codec, struct buffer frame, size_t skew);

/* Releases `actual`. */
void expect_same(const struct specimen *specimen, const char *what, struct buffer expected,
                 struct buffer actual);
void expect_promises_kept(const struct specimen *specimen, struct buffer decoded, double bound);

#endif
