/* Buffers and codecs, kept for reuse: fresh pages would cost more than compressing into them. */
#ifndef HAUL_PRELOAD_POOL_H
#define HAUL_PRELOAD_POOL_H

#include <shorthaul/codec.h>

/* Each gives NULL if memory has run out, and takes NULL back. */
uint8_t *pool_take_buffer(size_t size);
void pool_return_buffer(uint8_t *buffer);
struct haul_codec *pool_take_codec(void);
void pool_return_codec(struct haul_codec *codec);

void pool_clear(void);

#endif
