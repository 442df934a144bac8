/* As much of cmocka's interface as the GPU tests use, so that `make gpu-check` runs on a machine
 * that has a card but cannot install anything. The first failure ends the program. */
#ifndef TESTS_GPU_STANDIN_CMOCKA_H
#define TESTS_GPU_STANDIN_CMOCKA_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define fail_msg(...)                                                                              \
    (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__),                 \
     fputc('\n', stderr), exit(EXIT_FAILURE))

#define assert_true(condition) ((condition) ? (void)0 : fail_msg("not so: %s", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_in_range(value, least, most)                                                        \
    assert_true((uintmax_t)(value) - (least) <= (uintmax_t)(most) - (least))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(same_bytes(a, b, size))
#define skip() return

static inline int same_bytes(const void *one, const void *other, size_t size)
{
    return size == 0 || memcmp(one, other, size) == 0;
}

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

#define cmocka_unit_test(function) ((struct CMUnitTest){#function, function})
#define cmocka_run_group_tests(tests, set_up, tear_down)                                           \
    run_group(tests, sizeof(tests) / sizeof *(tests), set_up, tear_down)

static inline int run_group(const struct CMUnitTest *tests, size_t count, int (*set_up)(void **),
                            int (*tear_down)(void **))
{
    void *state = NULL;
    if (set_up && set_up(&state) != 0)
        return EXIT_FAILURE;
    for (size_t i = 0; i < count; i++) {
        fprintf(stderr, "%s\n", tests[i].name);
        tests[i].run(&state);
    }
    return tear_down ? tear_down(&state) : 0;
}

#endif
