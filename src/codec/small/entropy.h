/* Entries to bytes, with frequencies that are counted for them; and back to a coder. */
#ifndef HAUL_CODEC_SMALL_ENTROPY_H
#define HAUL_CODEC_SMALL_ENTROPY_H

#include "base/bytes.h"
#include "codec/workspace.h"

struct bit_stream haul_bits_start(uint8_t *end);
/* Copies out a stream that has been written. */
uint8_t *haul_bits_put(const struct bit_stream *bits, uint8_t *out);
bool haul_bits_open(struct reader *in, struct bit_stream *bits);
/* Whether reading took exactly what was written. */
bool haul_bits_are_spent(const struct bit_stream *bits);

uint8_t *haul_entropy_encode(const struct workspace *work, const uint32_t *entries, size_t groups,
                             uint8_t *out);
bool haul_entropy_open(struct reader *in, struct coder *coder);
bool haul_entropy_is_spent(const struct coder *coder);

#endif
