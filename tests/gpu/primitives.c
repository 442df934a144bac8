/* Every primitive of gpu/kernel.h gives what plain C does. */
#include "primitives.h"
#include "support.h"

#include "gpu/device.h"
#include "support/checks.h"

#include <string.h>

extern const struct haul_program primitives_program;

static uint32_t values[VALUE_COUNT];
static void *device_values;

/* Runs a kernel whose last argument is `size` bytes of results, which begin as zeros. */
static void run(const char *name, unsigned groups, const void *arguments[], unsigned argument_count,
                void *results, size_t size)
{
    void *memory = test_upload(NULL, size);
    arguments[argument_count - 1] = memory;
    struct haul_kernel *kernel;
    struct haul_error error;
    if (haul_device_kernel(test_device(), &primitives_program, name,
                           haul_device_group_memory(test_device()), &kernel, &error) != HAUL_OK ||
        haul_kernel_launch(kernel, groups, arguments, argument_count, &error) != HAUL_OK)
        fail_msg("%s", error.message);
    test_download(results, memory, size);
    haul_device_free(test_device(), memory);
}

static void run_on_values(const char *name, unsigned groups, void *results, size_t size)
{
    run(name, groups, (const void *[]){device_values, NULL}, 2, results, size);
}

static struct collective expected_collective(struct shape shape, uint32_t i)
{
    uint32_t warp = i - i % shape.warp_threads, round = i - i % shape.threads;
    struct collective expected = {.shuffled = values[warp + values[i] % shape.warp_threads]};
    for (uint32_t lane = 0; lane < shape.warp_threads; lane++) {
        expected.ballot |= (values[warp + lane] & 1) << lane;
        expected.warp_sum += warp + lane <= i ? values[warp + lane] : 0;
    }
    for (uint32_t j = 0; j < i; j++)
        expected.sum_before += values[j];
    for (uint32_t j = round; j < round + shape.threads; j++) {
        expected.maximum = values[j] > expected.maximum ? values[j] : expected.maximum;
        expected.bits |= values[j];
    }
    return expected;
}

static void warps_and_groups_combine_their_values(void **state)
{
    (void)state;
    struct shape shape;
    run("probe_shape", 3, (const void *[]){NULL}, 1, &shape, sizeof shape);
    assert_int_equal(shape.groups, 3);
    assert_int_equal(shape.warp_threads, shape.threads < 32 ? shape.threads : 32);

    struct collective results[VALUE_COUNT];
    run_on_values("probe_collectives", 1, results, sizeof results);
    for (uint32_t i = 0; i < VALUE_COUNT; i++) {
        struct collective expected = expected_collective(shape, i);
        assert_memory_equal(&results[i], &expected, sizeof expected);
    }
}

static void atomic_operations_lose_nothing(void **state)
{
    (void)state;
    enum {
        GROUPS = 5
    };
    struct totals totals, expected = {.baton = GROUPS * BATON_STEP, .tickets = GROUPS};
    for (uint32_t i = 0; i < VALUE_COUNT; i++) {
        expected.sum += GROUPS * values[i];
        expected.maximum = values[i] > expected.maximum ? values[i] : expected.maximum;
        expected.bits |= values[i];
    }
    run_on_values("probe_atomics", GROUPS, &totals, sizeof totals);
    assert_memory_equal(&totals, &expected, sizeof expected);
}

static void wide_accesses_keep_the_order_of_words(void **state)
{
    (void)state;
    uint32_t reversed[VALUE_COUNT];
    void *spare = haul_device_group_memory(test_device()) ? NULL : test_upload(NULL, sizeof values);
    run("probe_wide", 1, (const void *[]){device_values, spare, NULL}, 3, reversed,
        sizeof reversed);
    haul_device_free(test_device(), spare);
    for (uint32_t i = 0; i < VALUE_COUNT; i++)
        assert_int_equal(reversed[i], values[VALUE_COUNT - 1 - i]);
}

static void arithmetic_is_that_of_the_host(void **state)
{
    (void)state;
    struct arithmetic results[VALUE_COUNT];
    run_on_values("probe_arithmetic", 1, results, sizeof results);
    for (uint32_t i = 0; i < VALUE_COUNT; i++) {
        uint32_t value = values[i];
        uint64_t wide = widen(value);
        assert_int_equal(results[i].set_bits, __builtin_popcount(value));
        assert_int_equal(results[i].leading_zeros, value ? __builtin_clz(value) : 32);
        assert_int_equal(results[i].high_32, (uint64_t)value * ~value >> 32);
        assert_int_equal(results[i].high_64, (unsigned __int128)wide * ~wide >> 64);

        float f32;
        double f64;
        memcpy(&f32, &(uint32_t){value >> 2}, sizeof f32);
        memcpy(&f64, &(uint64_t){wide >> 2}, sizeof f64);
        assert_memory_equal(&results[i].f32, &(float){float_formula(f32)}, sizeof f32);
        assert_memory_equal(&results[i].f64, &(double){double_formula(f64)}, sizeof f64);
    }
}

int main(void)
{
    /* Words of every length, and so floats that are denormal. */
    for (uint32_t i = 0; i < VALUE_COUNT; i++)
        values[i] = i * 2654435761U >> i % 32;
    device_values = test_upload(values, sizeof values);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(warps_and_groups_combine_their_values),
        cmocka_unit_test(atomic_operations_lose_nothing),
        cmocka_unit_test(wide_accesses_keep_the_order_of_words),
        cmocka_unit_test(arithmetic_is_that_of_the_host),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    haul_device_free(test_device(), device_values);
    return failures;
}
