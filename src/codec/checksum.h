#ifndef HAUL_CODEC_CHECKSUM_H
#define HAUL_CODEC_CHECKSUM_H

#include "base/bytes.h"
#include "codec/rules/format.h"

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define IS_FUZZED true
#else
#define IS_FUZZED false
#endif

/* Fuzzers cannot forge checksums, so their builds accept any and reach the parsers behind. */
static inline bool checksum_matches(const uint8_t *stored, uint64_t computed)
{
    return IS_FUZZED || load_integer(stored, CHECKSUM_SIZE) == computed;
}

#endif
