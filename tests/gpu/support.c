#include "support.h"

#include "gpu/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct haul_device *device;
static struct haul_error error;

static void require(enum haul_status status)
{
    if (status != HAUL_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static bool device_is(const char *kind)
{
    const char *wanted = getenv("SHORTHAUL_TEST_DEVICE");
    return wanted && strcmp(wanted, kind) == 0;
}

enum haul_backend test_backend(void)
{
    return device_is("cuda") || device_is("sanitizer") || device_is("emulator") ? HAUL_CUDA
                                                                                : HAUL_OPENCL;
}

bool test_device_is_slow(void)
{
    return device_is("oclgrind") || device_is("sanitizer") || device_is("emulator");
}

struct haul_device *test_device(void)
{
    if (!device)
        require(haul_device_open(test_backend(), 0, &device, &error));
    return device;
}

void *test_upload(const void *bytes, size_t size)
{
    void *memory;
    require(haul_device_allocate(test_device(), size, &memory, &error));
    require(bytes ? haul_device_upload(device, memory, 0, bytes, size, &error)
                  : haul_device_clear(device, memory, size, &error));
    require(haul_device_wait(device, &error));
    return memory;
}

void test_download(void *bytes, const void *memory, size_t size)
{
    require(haul_device_download(test_device(), bytes, memory, 0, size, &error));
    require(haul_device_wait(device, &error));
}
