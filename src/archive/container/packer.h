/* Turns the slabs of a variable into compressed chunks. */
#ifndef HAUL_ARCHIVE_PACKER_H
#define HAUL_ARCHIVE_PACKER_H

#include "archive/container/treatment.h"

struct packer {
    struct haul_codec *codec;
    const struct treatment *treatment;
    struct haul_array chunk;
    size_t chunk_size;
    void *padded; /* room for a chunk, which is free again after each call */
    void *stream;
    size_t stream_size;
};

/* Stop it even if this fails. */
enum haul_status haul_packer_start(struct packer *packer, struct haul_codec *codec,
                                   const struct treatment *treatment, struct haul_error *error);
void haul_packer_stop(struct packer *packer);

/* Sets `stream` and `stream_size`. */
enum haul_status haul_packer_pack(struct packer *packer, const struct slab *slab,
                                  const void *values, struct haul_error *error);

/* Where a row of a slab lies in `padded`. */
void *haul_packer_row(const struct packer *packer, const struct slab *slab, size_t row);

#endif
