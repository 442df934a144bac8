/* Stands in for libcuda.so.1, and calls one range of host memory the GPU's. */
#include <stddef.h>
#include <stdint.h>

enum {
    SUCCESS = 0,
    INVALID_VALUE = 1,
    ATTRIBUTE_MEMORY_TYPE = 2,
    MEMORY_TYPE_DEVICE = 2
};

#pragma GCC visibility push(default)
void mock_mark_as_device(void *address, size_t size);
// NOLINTNEXTLINE(readability-identifier-naming): CUDA's name
int cuPointerGetAttribute(void *value, int attribute, uint64_t address);
#pragma GCC visibility pop

static uintptr_t start, end;

void mock_mark_as_device(void *address, size_t size)
{
    start = (uintptr_t)address;
    end = start + size;
}

int cuPointerGetAttribute(void *value, int attribute, uint64_t address)
{
    if (attribute != ATTRIBUTE_MEMORY_TYPE || address < start || address >= end)
        return INVALID_VALUE;
    *(unsigned *)value = MEMORY_TYPE_DEVICE;
    return SUCCESS;
}
