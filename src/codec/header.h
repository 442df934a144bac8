/* A stream's header, as docs/format.md lays it out. */
#ifndef HAUL_CODEC_HEADER_H
#define HAUL_CODEC_HEADER_H

#include "codec/plan.h"

enum {
    HEADER_PREFIX_SIZE = 8, /* the magic, the version and the header's size */
};

/* Writes the header, and records its size and checksum in `plan`. */
void haul_header_write(struct plan *plan, uint8_t header[MAX_HEADER_SIZE]);

/* Reads the prefix, of which `available` bytes exist, and gives the size of the whole header. */
enum haul_status haul_header_size(const uint8_t *stream, size_t available, size_t *size,
                                  struct haul_error *error);

enum haul_status haul_header_read(const uint8_t *stream, size_t available, struct plan *plan,
                                  struct haul_error *error);

#endif
