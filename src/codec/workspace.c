#include "codec/workspace.h"

#include <stdlib.h>
#include <sys/mman.h>

enum {
    ALIGNMENT = 64,
    HUGE_PAGE_SIZE = 2 << 20,
    SLACK = 2 * BLOCK_LENGTH, /* elements: kernels finish their last block */
};

struct allocator {
    void **next;
    bool failed;
};

/* Zeroed and aligned, with `before` more zeros in front. Pages cost nothing until they are used,
 * and separate allocations let sanitizers see an overrun. */
static void *allocate(struct allocator *allocator, size_t before, size_t count, size_t size)
{
    uint8_t *memory = calloc(before + ALIGNMENT + (count + SLACK) * size, 1);
    *allocator->next++ = memory;
    allocator->failed |= !memory;
    return memory ? memory + before + ALIGNMENT - (uintptr_t)memory % ALIGNMENT : NULL;
}

static void allocate_carried(struct allocator *allocator, size_t length,
                             struct carrier_scratch *carried)
{
    carried->values = allocate(allocator, 0, length, 2 * sizeof(double));
    for (size_t part = 0; part < 2; part++)
        carried->parts[part] = allocate(allocator, 0, length, sizeof(double));
    carried->widened = allocate(allocator, 0, length, sizeof(double));
    carried->signs = allocate(allocator, 0, length, sizeof(double));
    carried->excepted = allocate(allocator, 0, length / BLOCK_LENGTH, sizeof(uint32_t));
    carried->run_numbers = allocate(allocator, 0, length, sizeof(uint64_t));
    carried->run_lengths = allocate(allocator, 0, length, sizeof(uint32_t));
    carried->payload =
        allocate(allocator, 0, CARRIED_SIZE_PER_VALUE * length + tile_room(length), 1);
}

/* For an array that is swept again and again with long strides, which would thrash the TLB. */
static void *allocate_in_huge_pages(struct allocator *allocator, size_t count, size_t size)
{
    uint8_t *start = allocate(allocator, HUGE_PAGE_SIZE + ALIGNMENT, count, size);
    if (!start)
        return NULL;
    start -= (uintptr_t)start % HUGE_PAGE_SIZE;
    madvise(start, count * size, MADV_HUGEPAGE);
    return start;
}

/* Returns the end of room for a stream that is written backwards, a vector at a time. */
static uint8_t *allocate_backward(struct allocator *allocator, size_t size)
{
    uint8_t *start = allocate(allocator, ALIGNMENT, size, 1);
    return start ? start + size : NULL;
}

static void allocate_small(struct allocator *allocator, size_t length, struct small_scratch *small)
{
    const size_t word = sizeof(uint32_t);
    small->values = allocate(allocator, 0, length, sizeof(double));
    small->rival = allocate(allocator, 0, tile_room(length), 1);
    small->levels = allocate_in_huge_pages(allocator, PADDING_FACTOR * length, sizeof(float));
    /* Its longest is for two rows: a trace, zeros and six taps, of half the tile each. */
    small->history = allocate(allocator, 0, 5 * length, sizeof(float));
    small->entries = allocate_in_huge_pages(allocator, PADDING_FACTOR * length, word);
    small->low_words = allocate(allocator, 0, length, word);
    small->mask = allocate(allocator, 0, PADDING_FACTOR * length / GROUP, sizeof(uint16_t));
    small->observations = allocate(allocator, 0, MAX_OBSERVATIONS, sizeof(struct observations));
    small->exceptions = allocate(allocator, ALIGNMENT, length, sizeof(double));
    small->tokens_end = allocate_backward(allocator, length * word);
    small->bits_end = allocate_backward(allocator, length * word);
    small->tails_end = allocate_backward(allocator, length * word);
}

bool haul_workspace_allocate(struct workspace *work, const struct kernels *kernels,
                             struct workspace_needs needs)
{
    const size_t length = MAX_TILE_LENGTH;
    const size_t word = sizeof(uint32_t);
    struct allocator allocator = {work->allocations, false};
    needs.length = larger(needs.length, length);
    *work = (struct workspace){.kernels = kernels, .serves = needs};
    work->values = allocate(&allocator, ALIGNMENT, length, sizeof(double));
    work->rearranged = allocate(&allocator, 0, length, sizeof(double));
    work->distinct = allocate(&allocator, 0, length, sizeof(double));
    work->low = allocate(&allocator, length * word, length, word);
    work->high = allocate(&allocator, length * word, length, word);
    for (size_t list = 0; list < sizeof work->lists / sizeof *work->lists; list++)
        work->lists[list] = allocate(&allocator, 0, length, sizeof(uint16_t));
    work->widths = allocate(&allocator, 0, length / BLOCK_LENGTH, sizeof(uint16_t));
    work->widths_of_widths =
        allocate(&allocator, 0, length / BLOCK_LENGTH / BLOCK_LENGTH, sizeof(uint16_t));
    work->last_seen = allocate(&allocator, 0, length, sizeof(uint16_t));
    work->rival = allocate(&allocator, 0, tile_room(length), 1);
    for (size_t slot = 0; slot < STAGING_SLOTS; slot++)
        work->staging[slot] = allocate(&allocator, 0, tile_room(needs.length), 1);
    if (needs.carries)
        allocate_carried(&allocator, needs.length, &work->carried);
    if (needs.interpolates)
        allocate_small(&allocator, needs.length, &work->small);
    return !allocator.failed;
}

void haul_workspace_release(struct workspace *work)
{
    for (size_t index = 0; index < WORKSPACE_BUFFERS; index++)
        free(work->allocations[index]);
}
