/* What the codec's fuzzers share. */
#ifndef TESTS_FUZZ_CODECS_H
#define TESTS_FUZZ_CODECS_H

#include "fuzzer.h"
#include "support/specimen.h"

/* Inputs that claim more are left alone: they are slower, and reach nothing new. */
#define MAX_DECODED_SIZE ((size_t)1 << 20)

/* One of two codecs: the portable one, or the fastest that this CPU has. */
struct haul_codec *fuzzer_codec(bool portable);

/* Mutates `bytes`, or now and then replaces them with what `write` makes of a random specimen.
 * Mutation alone would hardly ever find a valid tile, so this takes the place of a seed corpus. */
size_t mutate_or_restart(uint8_t *bytes, size_t size, size_t capacity, unsigned seed,
                         writer *write);

/* The same for a stream, whose framing it mostly keeps sound. */
size_t mutate_stream(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

/* Whether the stream is sound. A refusal must come with a message. */
bool decode_whole(struct haul_codec *codec, const uint8_t *bytes, size_t size,
                  struct buffer values);

#endif
