#ifndef HAUL_CODEC_MEMORY_H
#define HAUL_CODEC_MEMORY_H

#include "codec/records.h"

/* Reads the header of a whole stream, and finds its records and its index. */
enum haul_status haul_stream_open(const uint8_t *stream, size_t size, struct plan *plan,
                                  struct records *records, struct haul_error *error);

#endif
