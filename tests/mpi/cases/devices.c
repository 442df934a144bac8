/* GPU buffers, as the mock driver that MOCK_CUDA names presents them. */
#include "harness.h"

#include <dlfcn.h>

/* The driver is loaded late, as CUDA's runtime loads the real one. */
static void *on_device(void *buffer, int size)
{
    void *driver = dlopen(getenv("MOCK_CUDA"), RTLD_NOW);
    CHECK(driver);
    void (*mark)(void *, size_t) = dlsym(driver, "mock_mark_as_device");
    CHECK(mark);
    mark(buffer, (size_t)size);
    return buffer;
}

static void device_sender(int size)
{
    if (rank == 0)
        MPI_Send(on_device(payload(size, 2), size), size, MPI_BYTE, 1, 2, WORLD);
    else if (rank == 1)
        expect_payload(size, 2, 2, WORLD);
}

static void device_receiver(int size)
{
    if (rank == 0)
        send_payload(size, 1, WORLD);
    if (rank != 1)
        return;
    void *buffer = on_device(blank((size_t)size), size);
    MPI_Status status;
    MPI_Recv(buffer, size, MPI_BYTE, 0, 1, WORLD, &status);
    CHECK(received(buffer, &status, size, 1));
}

const struct test_case device_cases[] = {
    {"device_sender", device_sender},
    {"device_receiver", device_receiver},
    {NULL, NULL},
};
