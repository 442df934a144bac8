#include "base/error.h"
#include "contender.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

static size_t compress(void *codec, const struct sample *sample, const void *values, void *stream,
                       size_t capacity)
{
    struct haul_error error;
    size_t size = 0;
    struct haul_settings settings = {
        .mode = sample->bound > 0 ? sample->mode : HAUL_LOSSLESS,
        .bound = sample->bound,
    };
    check(sample->is_message ? haul_message_compress(codec, sample->array.type, values,
                                                     sample->size, stream, capacity, &size, &error)
                             : haul_compress(codec, &sample->array, values, &settings, stream,
                                             capacity, &size, &error),
          &error);
    return size;
}

static void decompress(void *codec, const struct sample *sample, const void *stream,
                       size_t stream_size, void *values)
{
    struct haul_error error;
    check(sample->is_message
              ? haul_message_decompress(codec, stream, stream_size, values, sample->size, &error)
              : haul_decompress(codec, stream, stream_size, values, sample->size, &error),
          &error);
}

static void destroy(void *codec)
{
    haul_codec_destroy(codec);
}

enum haul_status contender_shorthaul(const char *isa, unsigned threads, struct contender *contender,
                                     struct haul_error *error)
{
    struct haul_codec *codec;
    setenv("SHORTHAUL_ISA", isa, 1);
    HAUL_TRY(haul_codec_create(threads, &codec, error));
    *contender = (struct contender){"", isa, threads, codec, NULL, compress, decompress, destroy};
    snprintf(contender->name, sizeof contender->name, "shorthaul %s", haul_codec_isa(codec));
    return HAUL_OK;
}
