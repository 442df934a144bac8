/* What only OpenCL has: the caller's queues, builds at run time and a choice of threads. */
#include "support.h"

#include "gpu/opencl.h"
#include "support/checks.h"

#include <stdlib.h>
#include <string.h>

static enum haul_status adopt_new_queue(uint64_t properties, struct haul_device **device,
                                        struct haul_error *error)
{
    const struct opencl *opencl = (const struct opencl *)test_device();
    void *queue = opencl->calls.create_queue(opencl->context, opencl->handle, properties, NULL);
    enum haul_status status = haul_device_adopt_queue(queue, device, error);
    opencl->calls.release_queue(queue);
    return status;
}

static void a_queue_brings_its_context(void **state)
{
    (void)state;
    struct haul_device *adopted, *stranger;
    assert_ok(adopt_new_queue(0, &adopted, NULL));
    assert_ok(haul_device_open(HAUL_OPENCL, 0, &stranger, NULL));
    void *memory = test_upload("abc", 4);
    char text[4];
    assert_ok(haul_device_check_memory(adopted, memory, 4, 1, "text", NULL));
    assert_ok(haul_device_download(adopted, text, memory, 0, 4, NULL));
    assert_ok(haul_device_wait(adopted, NULL));
    assert_string_equal(text, "abc");
    assert_refused(haul_device_check_memory(stranger, memory, 4, 1, "text", &error),
                   HAUL_BAD_ARGUMENT, "not in the memory of");
    haul_device_free(test_device(), memory);
    haul_device_close(stranger);
    haul_device_close(adopted);
}

static void unusable_queues_are_refused(void **state)
{
    (void)state;
    struct haul_device *device;
    assert_refused(haul_device_adopt_queue(NULL, &device, &error), HAUL_BAD_ARGUMENT, "NULL");
    assert_refused(adopt_new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &device, &error),
                   HAUL_BAD_ARGUMENT, "in order");
}

static void a_failed_build_gives_its_log(void **state)
{
    (void)state;
    static const struct haul_program broken = {"broken", "kernel void run() { misspelt; }", NULL};
    struct haul_kernel *kernel;
    assert_refused(haul_device_kernel(test_device(), &broken, "run", 0, &kernel, &error),
                   HAUL_SYSTEM_ERROR, "misspelt");
}

static void threads_are_a_power_of_two(void **state)
{
    (void)state;
    const char *wrong[] = {"0", "3", "512", "-1", "8x"};
    struct haul_device *device;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        setenv("SHORTHAUL_OPENCL_THREADS", wrong[i], true);
        assert_refused(haul_device_open(HAUL_OPENCL, 0, &device, &error), HAUL_BAD_ARGUMENT,
                       "power of two");
    }
    unsetenv("SHORTHAUL_OPENCL_THREADS");
}

static void an_absent_or_old_driver_is_named(void **state)
{
    (void)state;
    const char *const symbols[] = {"clAbsent", NULL};
    void *call;
    assert_refused(haul_library_open("libabsent.so.1", symbols, &call, &error), HAUL_UNSUPPORTED,
                   "libabsent.so.1");
    assert_refused(haul_library_open("libOpenCL.so.1", symbols, &call, &error), HAUL_UNSUPPORTED,
                   "no clAbsent");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_queue_brings_its_context),
        cmocka_unit_test(unusable_queues_are_refused),
        cmocka_unit_test(a_failed_build_gives_its_log),
        cmocka_unit_test(threads_are_a_power_of_two),
        cmocka_unit_test(an_absent_or_old_driver_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
