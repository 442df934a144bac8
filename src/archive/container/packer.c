#include "archive/container/packer.h"

#include "archive/layout.h"

#include <stdlib.h>
#include <string.h>

enum haul_status haul_packer_start(struct packer *packer, struct haul_codec *codec,
                                   const struct treatment *treatment, struct haul_error *error)
{
    *packer = (struct packer){codec, treatment, .chunk = treatment->variable->array};
    struct haul_array *chunk = &packer->chunk;
    memcpy(chunk->shape, treatment->chunk, sizeof treatment->chunk);
    HAUL_TRY(haul_array_size(chunk, &packer->chunk_size, error));
    /* The filter's streams have three axes, and so these do. */
    *chunk = haul_layout_in_three_axes(chunk);
    packer->padded = malloc(packer->chunk_size);
    packer->stream = malloc(haul_compress_bound(chunk));
    return packer->padded && packer->stream ? HAUL_OK : out_of_memory(error);
}

void haul_packer_stop(struct packer *packer)
{
    free(packer->padded);
    free(packer->stream);
}

void *haul_packer_row(const struct packer *packer, const struct slab *slab, size_t row)
{
    static const uint64_t origin[MAX_AXES];
    size_t position = haul_slab_row_position(slab, row, slab->shape, origin);
    return (char *)packer->padded + position * haul_type_size(packer->chunk.type);
}

/* A chunk at an edge is stored whole, and the part outside shows if the dataset later grows. */
static void pad(const struct packer *packer, const struct slab *slab, const char *values)
{
    size_t value_size = haul_type_size(packer->chunk.type), size = packer->chunk_size;
    size_t row_size = slab_row_length(slab) * value_size;
    char *padded = packer->padded;
    memcpy(padded, packer->treatment->variable->blank, value_size);
    for (size_t filled = value_size; filled < size; filled *= 2)
        memcpy(padded + filled, padded, smaller(filled, size - filled));
    for (size_t row = 0; row < slab->length / slab_row_length(slab); row++)
        memcpy(haul_packer_row(packer, slab, row), values + row * row_size, row_size);
}

enum haul_status haul_packer_pack(struct packer *packer, const struct slab *slab,
                                  const void *values, struct haul_error *error)
{
    const struct haul_array *chunk = &packer->chunk;
    if (slab->length * haul_type_size(chunk->type) < packer->chunk_size) {
        pad(packer, slab, values);
        values = packer->padded;
    }
    return haul_compress(packer->codec, chunk, values, &packer->treatment->settings, packer->stream,
                         haul_compress_bound(chunk), &packer->stream_size, error);
}
