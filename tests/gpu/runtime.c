/* Memory, copies and launches on any device, and the errors that need no broken driver. */
#include "support.h"

#include "gpu/device.h"
#include "support/checks.h"

#include <string.h>

extern const struct haul_program primitives_program;

static void copies_keep_their_order_and_offsets(void **state)
{
    (void)state;
    struct haul_device *device = test_device();
    void *first = test_upload("abcdefgh", 8), *second = test_upload("12345678", 8);
    char result[8] = {0};
    assert_ok(haul_device_upload(device, first, 2, "XY", 2, NULL));
    assert_ok(haul_device_copy(device, second, first, 5, NULL));
    assert_ok(haul_device_clear(device, second, 2, NULL));
    assert_ok(haul_device_download(device, result, second, 1, 7, NULL));
    assert_ok(haul_device_wait(device, NULL));
    assert_memory_equal(result, "\0XYe678", 7);
    haul_device_free(device, first);
    haul_device_free(device, second);
}

static void a_size_may_be_zero(void **state)
{
    (void)state;
    struct haul_device *device = test_device();
    void *memory;
    assert_ok(haul_device_allocate(device, 0, &memory, NULL));
    assert_ok(haul_device_upload(device, memory, 0, NULL, 0, NULL));
    assert_ok(haul_device_download(device, NULL, memory, 0, 0, NULL));
    assert_ok(haul_device_clear(device, memory, 0, NULL));
    assert_ok(haul_device_copy(device, memory, memory, 0, NULL));
    assert_ok(haul_device_check_memory(device, NULL, 0, 4, "values", NULL));
    haul_device_free(device, memory);
    haul_device_free(device, NULL);
}

static void memory_is_checked(void **state)
{
    (void)state;
    struct haul_device *device = test_device();
    char *memory = test_upload(NULL, 100), on_host[4] = {0};
    assert_ok(haul_device_check_memory(device, memory, 100, 16, "values", NULL));
    assert_refused(haul_device_check_memory(device, memory, 1 << 30, 1, "values", &error),
                   HAUL_BAD_ARGUMENT, "values: 1073741824 bytes are needed");
    assert_refused(haul_device_check_memory(device, NULL, 1, 1, "values", &error),
                   HAUL_BAD_ARGUMENT, "not in the memory of");
    if (test_backend() == HAUL_CUDA) {
        assert_ok(haul_device_check_memory(device, memory + 4, 96, 4, "values", NULL));
        assert_refused(haul_device_check_memory(device, memory + 2, 4, 4, "values", &error),
                       HAUL_BAD_ARGUMENT, "not aligned to 4");
        assert_refused(haul_device_check_memory(device, on_host, 4, 1, "values", &error),
                       HAUL_BAD_ARGUMENT, "not in the memory of");
    }
    haul_device_free(device, memory);
}

static void too_much_memory_is_refused(void **state)
{
    (void)state;
    void *memory;
    assert_refused(haul_device_allocate(test_device(), (size_t)1 << 50, &memory, &error),
                   HAUL_NO_MEMORY, "out of memory");
    assert_null(memory);
}

static void absent_devices_are_refused(void **state)
{
    (void)state;
    struct haul_device *device;
    assert_refused(haul_device_open(test_backend(), 999, &device, &error), HAUL_UNSUPPORTED,
                   "device 999");
    assert_null(device);
    assert_refused(haul_device_open(0, 0, &device, &error), HAUL_BAD_ARGUMENT, "back end");
}

static void kernels_are_found_once(void **state)
{
    (void)state;
    struct haul_device *device;
    struct haul_kernel *first, *again;
    assert_ok(haul_device_open(test_backend(), 0, &device, NULL));
    assert_ok(haul_device_kernel(device, &primitives_program, "probe_shape", 0, &first, NULL));
    assert_refused(haul_device_kernel(device, &primitives_program, "absent", 0, &again, &error),
                   HAUL_SYSTEM_ERROR, "the kernel absent");
    assert_ok(haul_device_kernel(device, &primitives_program, "probe_shape", 0, &again, NULL));
    assert_ptr_equal(first, again);
    assert_refused(haul_kernel_launch(first, 1, NULL, HAUL_MAX_KERNEL_ARGUMENTS + 1, &error),
                   HAUL_BAD_ARGUMENT, "arguments");
    haul_device_close(device);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_keep_their_order_and_offsets),
        cmocka_unit_test(a_size_may_be_zero),
        cmocka_unit_test(memory_is_checked),
        cmocka_unit_test(too_much_memory_is_refused),
        cmocka_unit_test(absent_devices_are_refused),
        cmocka_unit_test(kernels_are_found_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
