#include "contender.h"
#include "support.h"

#include <blosc2.h>
#include <err.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

struct blosc {
    uint8_t shuffle;
    blosc2_context *compressor, *decompressor;
};

/* Keeping k bits of the mantissa of a value below 2^(e + 1) errs by less than 2^(e - k).
 * Returns 0 if nothing can be dropped. */
static int mantissa_bits_needed(const struct sample *sample)
{
    if (sample->bound == 0)
        return 0;
    int bits = ilogb(sample->magnitude) - ilogb(sample->bound);
    int all_bits = (sample->array.type == HAUL_F32 ? FLT_MANT_DIG : DBL_MANT_DIG) - 1;
    return bits < all_bits ? bits : 0;
}

static void prepare(void *state, const struct sample *sample)
{
    struct blosc *blosc = state;
    blosc2_cparams parameters = BLOSC2_CPARAMS_DEFAULTS;
    parameters.compcode = BLOSC_LZ4;
    parameters.typesize = (int32_t)haul_type_size(sample->array.type);
    parameters.nthreads = 1;
    parameters.filters[BLOSC2_MAX_FILTERS - 1] = blosc->shuffle;
    int bits = mantissa_bits_needed(sample);
    if (bits > 0) {
        parameters.filters[0] = BLOSC_TRUNC_PREC;
        parameters.filters_meta[0] = (uint8_t)bits;
    }
    blosc2_free_ctx(blosc->compressor);
    blosc->compressor = blosc2_create_cctx(parameters);
}

static size_t checked(int size, const struct sample *sample)
{
    if (size <= 0)
        errx(EXIT_FAILURE, "Blosc2 failed on %s with code %d", sample->name, size);
    return (size_t)size;
}

static size_t compress(void *state, const struct sample *sample, const void *values, void *stream,
                       size_t capacity)
{
    const struct blosc *blosc = state;
    return checked(blosc2_compress_ctx(blosc->compressor, values, (int32_t)sample->size, stream,
                                       (int32_t)capacity),
                   sample);
}

static void decompress(void *state, const struct sample *sample, const void *stream,
                       size_t stream_size, void *values)
{
    const struct blosc *blosc = state;
    checked(blosc2_decompress_ctx(blosc->decompressor, stream, (int32_t)stream_size, values,
                                  (int32_t)sample->size),
            sample);
}

static void destroy(void *state)
{
    struct blosc *blosc = state;
    blosc2_free_ctx(blosc->compressor);
    blosc2_free_ctx(blosc->decompressor);
    free(blosc);
}

struct contender contender_blosc2(bool bit_shuffle)
{
    blosc2_init();
    struct blosc *blosc = allocate(sizeof *blosc);
    *blosc = (struct blosc){
        .shuffle = bit_shuffle ? BLOSC_BITSHUFFLE : BLOSC_SHUFFLE,
        .compressor = blosc2_create_cctx(BLOSC2_CPARAMS_DEFAULTS),
        .decompressor = blosc2_create_dctx(BLOSC2_DPARAMS_DEFAULTS),
    };
    struct contender contender = {"", NULL, 1, blosc, prepare, compress, decompress, destroy};
    snprintf(contender.name, sizeof contender.name, "Blosc2 %s shuffle",
             bit_shuffle ? "bit" : "byte");
    return contender;
}
