/* Each way in which the emulator can fail becomes an error that says so. */
#include "support.h"

#include "gpu/device.h"
#include "support/checks.h"

#include <stdlib.h>
#include <string.h>

extern const struct haul_program primitives_program;

/* Goes from opening a device to the end of a kernel, as far as it can. */
static enum haul_status run(const char *fault, const struct haul_program *program,
                            size_t memory_size, struct haul_error *error)
{
    setenv("SHORTHAUL_EMULATOR_FAULT", fault, true);
    struct haul_device *device;
    struct haul_kernel *kernel = NULL;
    void *memory = NULL;
    enum haul_status status = haul_device_open(HAUL_CUDA, 0, &device, error);
    if (status == HAUL_OK)
        status = haul_device_allocate(device, 64, &memory, error);
    if (status == HAUL_OK)
        status = haul_device_kernel(device, program, "probe_shape", memory_size, &kernel, error);
    if (status == HAUL_OK)
        status = haul_kernel_launch(kernel, 1, (const void *[]){memory}, 1, error);
    if (status == HAUL_OK)
        status = haul_device_wait(device, error);
    haul_device_free(device, memory);
    haul_device_close(device);
    return status;
}

static void faults_are_reported(void **state)
{
    (void)state;
    const struct {
        const char *fault;
        enum haul_status status;
        const char *words;
    } cases[] = {
        {"no-device", HAUL_UNSUPPORTED, "no CUDA device 0"},
        {"old-driver", HAUL_UNSUPPORTED, "cannot start CUDA"},
        {"out-of-memory", HAUL_NO_MEMORY, "allocate 64 bytes on CUDA emulator: out of memory"},
        {"bad-image", HAUL_SYSTEM_ERROR, "cannot load the program"},
        {"failed-launch", HAUL_SYSTEM_ERROR, "cannot launch the kernel probe_shape"},
        {"failed-kernel", HAUL_SYSTEM_ERROR, "CUDA error 700"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(run(cases[i].fault, &primitives_program, 0, &error), cases[i].status,
                       cases[i].words);
    assert_ok(run("", &primitives_program, 0, NULL));
}

static void a_build_without_nvcc_says_so(void **state)
{
    (void)state;
    assert_refused(run("", &(struct haul_program){.name = "bare"}, 0, &error), HAUL_UNSUPPORTED,
                   "without nvcc");
}

static void shared_memory_has_a_limit(void **state)
{
    (void)state;
    assert_refused(run("", &primitives_program, 1 << 20, &error), HAUL_UNSUPPORTED,
                   "1048576 bytes of shared memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_are_reported),
        cmocka_unit_test(a_build_without_nvcc_says_so),
        cmocka_unit_test(shared_memory_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
