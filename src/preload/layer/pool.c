#include "preload/layer/pool.h"

#include "preload/layer/lock.h"

#include <stdalign.h>
#include <stdlib.h>

enum {
    SMALLEST_ORDER = 9,
    LARGEST_ORDER = 24, /* larger buffers have their exact size, and are not kept */
    MOST_BYTES_KEPT = 32 << 20,
    MOST_CODECS_KEPT = 16,
};

struct block {
    struct block *next;
    unsigned order; /* holds 2^order bytes */
    alignas(max_align_t) uint8_t bytes[];
};

static pthread_mutex_t mutex = LOCK_INITIALIZER;
static struct block *blocks[LARGEST_ORDER + 1];
static size_t bytes_kept;
static struct haul_codec *codecs[MOST_CODECS_KEPT];
static size_t codecs_kept;

static struct block *take_kept_block(unsigned order)
{
    lock(&mutex);
    struct block *block = blocks[order];
    if (block) {
        blocks[order] = block->next;
        bytes_kept -= (size_t)1 << order;
    }
    unlock(&mutex);
    return block;
}

uint8_t *pool_take_buffer(size_t size)
{
    unsigned order = SMALLEST_ORDER;
    while (order <= LARGEST_ORDER && (size_t)1 << order < size)
        order++;
    bool keepable = order <= LARGEST_ORDER;
    struct block *block = keepable ? take_kept_block(order) : NULL;
    if (!block)
        block = malloc(sizeof *block + (keepable ? (size_t)1 << order : size));
    if (!block)
        return NULL;
    block->order = order;
    return block->bytes;
}

void pool_return_buffer(uint8_t *buffer)
{
    if (!buffer)
        return;
    struct block *block = (struct block *)(void *)(buffer - offsetof(struct block, bytes));
    size_t size = (size_t)1 << block->order;
    lock(&mutex);
    bool keep = block->order <= LARGEST_ORDER && bytes_kept + size <= MOST_BYTES_KEPT;
    if (keep) {
        block->next = blocks[block->order];
        blocks[block->order] = block;
        bytes_kept += size;
    }
    unlock(&mutex);
    if (!keep)
        free(block);
}

struct haul_codec *pool_take_codec(void)
{
    lock(&mutex);
    struct haul_codec *codec = codecs_kept > 0 ? codecs[--codecs_kept] : NULL;
    unlock(&mutex);
    if (!codec && haul_codec_create(1, &codec, NULL) != HAUL_OK)
        return NULL;
    return codec;
}

void pool_return_codec(struct haul_codec *codec)
{
    if (!codec)
        return;
    lock(&mutex);
    bool keep = codecs_kept < MOST_CODECS_KEPT;
    if (keep)
        codecs[codecs_kept++] = codec;
    unlock(&mutex);
    if (!keep)
        haul_codec_destroy(codec);
}

void pool_clear(void)
{
    for (unsigned order = SMALLEST_ORDER; order <= LARGEST_ORDER; order++)
        while (blocks[order])
            free(take_kept_block(order));
    while (codecs_kept > 0)
        haul_codec_destroy(codecs[--codecs_kept]);
}
