#include "contender.h"

#include <err.h>
#include <stdlib.h>
#include <zfp.h>

static zfp_field *describe(const struct haul_array *array, const void *values)
{
    zfp_type type = array->type == HAUL_F32 ? zfp_type_float : zfp_type_double;
    const uint64_t *shape = array->shape;
    void *data = (void *)values;
    if (array->rank == 3)
        return zfp_field_3d(data, type, shape[2], shape[1], shape[0]);
    if (array->rank == 2)
        return zfp_field_2d(data, type, shape[1], shape[0]);
    return zfp_field_1d(data, type, shape[0]);
}

static void prepare(void *zfp, const struct sample *sample)
{
    if (sample->bound > 0)
        zfp_stream_set_accuracy(zfp, sample->bound);
    else
        zfp_stream_set_reversible(zfp);
}

static size_t run(zfp_stream *zfp, bool encode, const struct sample *sample, const void *values,
                  const void *stream, size_t stream_size)
{
    zfp_field *field = describe(&sample->array, values);
    bitstream *bits = stream_open((void *)stream, stream_size);
    zfp_stream_set_bit_stream(zfp, bits);
    size_t size = encode ? zfp_compress(zfp, field) : zfp_decompress(zfp, field);
    if (size == 0)
        errx(EXIT_FAILURE, "zfp failed on %s", sample->name);
    stream_close(bits);
    zfp_field_free(field);
    return size;
}

static size_t compress(void *zfp, const struct sample *sample, const void *values, void *stream,
                       size_t capacity)
{
    return run(zfp, true, sample, values, stream, capacity);
}

static void decompress(void *zfp, const struct sample *sample, const void *stream,
                       size_t stream_size, void *values)
{
    run(zfp, false, sample, values, stream, stream_size);
}

static void destroy(void *zfp)
{
    zfp_stream_close(zfp);
}

struct contender contender_zfp(void)
{
    zfp_stream *zfp = zfp_stream_open(NULL);
    return (struct contender){"zfp", NULL, 1, zfp, prepare, compress, decompress, destroy};
}
