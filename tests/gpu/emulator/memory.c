/* Device memory is the heap's, so a sanitizer sees a kernel that leaves its buffers. */
#include "driver.h"
#include "group.h"

#include <stdlib.h>
#include <string.h>

#define LARGEST_ALLOCATION ((size_t)4 << 30)

static struct allocation {
    char *bytes;
    size_t size;
    struct allocation *next;
} * allocations;

/* The link to the allocation that holds `address`, or the NULL that ends the list. */
static struct allocation **link_to(cuda_address address)
{
    struct allocation **link = &allocations;
    while (*link && address - (uintptr_t)(*link)->bytes >= (*link)->size)
        link = &(*link)->next;
    return link;
}

/* NULL unless all `size` bytes are in one allocation. */
static char *bytes_at(cuda_address address, size_t size)
{
    const struct allocation *allocation = *link_to(address);
    if (!allocation)
        return NULL;
    size_t offset = address - (uintptr_t)allocation->bytes;
    return size <= allocation->size - offset ? allocation->bytes + offset : NULL;
}

cuda_result cuMemAlloc_v2(cuda_address *address, size_t size)
{
    if (verdict(size > 0) != CUDA_SUCCESS)
        return verdict(false);
    if (fault_is("out-of-memory") || size > LARGEST_ALLOCATION)
        return CUDA_ERROR_OUT_OF_MEMORY;
    struct allocation *allocation = malloc(sizeof *allocation);
    char *bytes = emulate_memory(size);
    if (!allocation || !bytes)
        emulate_fault("the host is out of memory");
    *allocation = (struct allocation){bytes, size, allocations};
    allocations = allocation;
    *address = (uintptr_t)bytes;
    return CUDA_SUCCESS;
}

cuda_result cuMemFree_v2(cuda_address address)
{
    struct allocation **link = link_to(address), *allocation = *link;
    if (!allocation || verdict(address == (uintptr_t)allocation->bytes) != CUDA_SUCCESS)
        emulate_fault("cuMemFree needs a context and the start of an allocation");
    *link = allocation->next;
    free(allocation->bytes);
    free(allocation);
    return CUDA_SUCCESS;
}

/* As in CUDA, an unknown address is no error, and has empty attributes. */
cuda_result cuPointerGetAttributes(unsigned count, unsigned *attributes, void **answers,
                                   cuda_address address)
{
    const struct allocation *allocation = *link_to(address) ?: &(struct allocation){0};
    for (unsigned i = 0; i < count; i++) {
        if (attributes[i] == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR)
            *(cuda_address *)answers[i] = (uintptr_t)allocation->bytes;
        else if (attributes[i] == CU_POINTER_ATTRIBUTE_RANGE_SIZE)
            *(size_t *)answers[i] = allocation->size;
        else /* on device 0, and not managed */
            *(int *)answers[i] = 0;
    }
    return CUDA_SUCCESS;
}

static cuda_result copy(void *to, const void *from, size_t size, cuda_stream stream)
{
    (void)stream;
    if (to && from)
        memcpy(to, from, size);
    return verdict(to && from);
}

cuda_result cuMemcpyHtoDAsync_v2(cuda_address to, const void *from, size_t size, cuda_stream stream)
{
    return copy(bytes_at(to, size), from, size, stream);
}

cuda_result cuMemcpyDtoHAsync_v2(void *to, cuda_address from, size_t size, cuda_stream stream)
{
    return copy(to, bytes_at(from, size), size, stream);
}

cuda_result cuMemcpyDtoDAsync_v2(cuda_address to, cuda_address from, size_t size,
                                 cuda_stream stream)
{
    return copy(bytes_at(to, size), bytes_at(from, size), size, stream);
}

cuda_result cuMemsetD8Async(cuda_address to, unsigned char value, size_t size, cuda_stream stream)
{
    (void)stream;
    char *bytes = bytes_at(to, size);
    if (bytes)
        memset(bytes, value, size);
    return verdict(bytes);
}
