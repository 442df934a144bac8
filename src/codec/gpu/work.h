/* What a group of threads works with. One group takes a tile through all its stages.
 *
 * Whatever steers that work is the same in every thread, and a function that writes for other
 * threads ends with a barrier. */
#ifndef HAUL_CODEC_GPU_WORK_H
#define HAUL_CODEC_GPU_WORK_H

#include "codec/gpu/job.h"
#include "codec/rules/choices.h"
#include "gpu/kernel.h"

#define MAX_BLOCKS (MAX_TILE_LENGTH / BLOCK_LENGTH)

/* Where a tile's values lie in the array. */
struct tile {
    GLOBAL uint8_t *origin;
    uint32_t size, count; /* of a value, and of values */
    uint32_t rows, columns;
    uint32_t per_row, per_column;      /* reciprocals */
    uint32_t plane_stride, row_stride; /* in bytes, and within a band wherever they are used */
    bool swap;
    bool wide; /* it is moved in runs of WIDE_SIZE bytes */
};

struct shared {
    struct tile tile; /* being encoded; here it takes no registers while it is not needed */
    struct exchange exchange;
    uint32_t of_blocks[MAX_BLOCKS];
    uint32_t of_threads[THREADS];
    uint32_t costs[MAX_COMPONENTS];
    uint64_t longs[8];
};

struct work {
    GLOBAL const struct job *job;
    LOCAL struct shared *shared;
    GLOBAL uint8_t *scratch;
};

PORTABLE struct work start_work(GLOBAL const struct job *job, LOCAL struct shared *shared,
                                GLOBAL uint8_t *scratch)
{
    struct work work = {job, shared, scratch + (size_t)group_number() * job->regions[REGION_COUNT]};
    return work;
}

PORTABLE GLOBAL uint8_t *region(struct work work, uint32_t which)
{
    return work.scratch + work.job->regions[which];
}

PORTABLE uint32_t scan(struct work work, enum operation operation, uint32_t value,
                       uint32_t *running)
{
    return group_scan(&work.shared->exchange, operation, value, running);
}

PORTABLE uint32_t reduce(struct work work, enum operation operation, uint32_t value)
{
    return group_reduce(&work.shared->exchange, operation, value);
}

/* Gives every thread the value of one. */
PORTABLE uint64_t broadcast(struct work work, uint64_t value, uint32_t thread)
{
    if (thread_number() == thread)
        work.shared->longs[0] = value;
    group_barrier();
    value = work.shared->longs[0];
    group_barrier();
    return value;
}

/* Tiles are claimed in order, so a group that waits for an earlier tile waits for a running group.
 */
PORTABLE uint32_t claim_tile(struct work work, GLOBAL struct outcome *outcome)
{
    return (uint32_t)broadcast(work, thread_number() ? 0 : global_add(&outcome->tiles_claimed, 1),
                               0);
}

/* ---- Lists of words of 2 or 4 bytes ---- */

struct list {
    GLOBAL uint8_t *at;
    uint32_t count, size, gap;
};

PORTABLE struct list list_in(struct work work, uint32_t which, uint32_t count, uint32_t size)
{
    struct list list = {region(work, which), count, size, BLOCK_GAP};
    return list;
}

/* The list that is predicted, and so read most often. */
PORTABLE struct list low_words(struct work work, uint32_t count, uint32_t size)
{
    struct list list = list_in(work, LOW_WORDS, count, size);
#ifndef HAUL_OPENCL_KERNEL
    if (size == 2 || list_size(count, size) <= work.job->group_memory)
        list.at = GROUP_MEMORY;
#endif
    return list;
}

PORTABLE uint32_t blocks_of(uint32_t count)
{
    return (count + BLOCK_LENGTH - 1) / BLOCK_LENGTH;
}

PORTABLE GLOBAL uint8_t *place_of_word(struct list list, uint32_t index)
{
    return list.at + (index * list.size + index / BLOCK_LENGTH * list.gap);
}

/* Zeros come before the list. */
PORTABLE uint32_t word_at(struct list list, uint32_t index)
{
    if ((int32_t)index < 0)
        return 0;
    GLOBAL const uint8_t *place = place_of_word(list, index);
    return list.size == 2 ? *(GLOBAL const uint16_t *)place : *(GLOBAL const uint32_t *)place;
}

PORTABLE void set_word(struct list list, uint32_t index, uint32_t word)
{
    if (list.size == 2)
        *(GLOBAL uint16_t *)place_of_word(list, index) = (uint16_t)word;
    else
        *(GLOBAL uint32_t *)place_of_word(list, index) = word;
}

/* ---- Dense values of 4 or 8 bytes, which are moved as integers so that NaNs keep their bits ----
 */

struct values {
    GLOBAL uint8_t *at;
    uint32_t count, size;
};

PORTABLE struct values values_in(struct work work, uint32_t which, uint32_t count)
{
    struct values values = {region(work, which), count, (uint32_t)work.job->tiling.value_size};
    return values;
}

PORTABLE uint64_t load_bits(GLOBAL const uint8_t *at, uint32_t size)
{
    return size == 4 ? *(GLOBAL const uint32_t *)at : *(GLOBAL const uint64_t *)at;
}

PORTABLE void store_bits(GLOBAL uint8_t *at, uint32_t size, uint64_t bits)
{
    if (size == 4)
        *(GLOBAL uint32_t *)at = (uint32_t)bits;
    else
        *(GLOBAL uint64_t *)at = bits;
}

PORTABLE uint64_t value_at(struct values values, uint32_t index)
{
    return load_bits(values.at + index * values.size, values.size);
}

PORTABLE void set_value(struct values values, uint32_t index, uint64_t bits)
{
    store_bits(values.at + index * values.size, values.size, bits);
}

PORTABLE double number_of(uint64_t bits, uint32_t size)
{
    return size == 4 ? float_of_bits((uint32_t)bits) : double_of_bits(bits);
}

/* The lanes below `lane`, as a mask. */
PORTABLE uint32_t below(uint32_t lane)
{
    return (1U << lane) - 1;
}

PORTABLE uint32_t lowest_bit(uint32_t mask)
{
    return count_bits(~mask & (mask - 1));
}

#endif
