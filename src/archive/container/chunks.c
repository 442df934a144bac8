/* Chunks are compressed here and handed to HDF5 whole, which spares its cache a copy and lets the
 * codec use its threads. */
#include "archive/container/chunks.h"

#include "archive/container/hdf5_calls.h"
#include "filter/parameters.h"

#include <stdlib.h>
#include <string.h>

struct writer {
    struct haul_codec *codec;
    struct container *source;
    const struct haul_output *output;
    /* Of one variable: */
    const struct treatment *treatment;
    hid_t dataset, type;
    struct haul_filter filter;
    char fill[sizeof(double)];
    void *padded, *stream;
};

static enum haul_status check(const struct writer *writer, struct haul_error *error)
{
    return haul_hdf5_check(writer->output->name, writer->treatment->variable->name, error);
}

/* A chunk at an edge is stored whole, and the part outside shows if the dataset later grows. */
static void pad(struct writer *writer, const struct slab *slab, const char *values, size_t size)
{
    static const uint64_t origin[MAX_AXES];
    size_t value_size = haul_type_size(slab->array->type), row_length = slab_row_length(slab);
    char *padded = writer->padded;
    memcpy(padded, writer->fill, value_size);
    for (size_t filled = value_size; filled < size; filled *= 2)
        memcpy(padded + filled, padded, filled < size - filled ? filled : size - filled);
    for (size_t row = 0; row < slab->length / row_length; row++)
        memcpy(padded + haul_slab_row_position(slab, row, slab->shape, origin) * value_size,
               values + row * row_length * value_size, row_length * value_size);
}

static enum haul_status compress_slab(void *context, const struct slab *slab, void *values,
                                      struct haul_error *error)
{
    struct writer *writer = context;
    const struct haul_array *chunk = &writer->filter.chunk;
    size_t size, stream_size;
    HAUL_TRY(haul_array_size(chunk, &size, error));
    if (slab->length * haul_type_size(chunk->type) < size) {
        pad(writer, slab, values, size);
        values = writer->padded;
    }
    HAUL_TRY(haul_compress(writer->codec, chunk, values, &writer->filter.settings, writer->stream,
                           haul_compress_bound(chunk), &stream_size, error));
    H5Dwrite_chunk(writer->dataset, H5P_DEFAULT, 0,
                   haul_hdf5_extents(slab->start, slab->array->rank).at, stream_size,
                   writer->stream);
    return check(writer, error);
}

static enum haul_status store_slab(void *context, const struct slab *slab, void *values,
                                   struct haul_error *error)
{
    struct writer *writer = context;
    haul_hdf5_transfer(writer->dataset, writer->type, slab, values, true);
    return check(writer, error);
}

/* The settings come from the dataset, so they are those with which the filter would rewrite. */
static enum haul_status prepare_to_compress(struct writer *writer, struct haul_error *error)
{
    SCOPED creation = H5Dget_create_plist(writer->dataset);
    unsigned parameters[HAUL_HDF5_MAX_PARAMETERS];
    size_t count = HAUL_HDF5_MAX_PARAMETERS;
    H5Pget_filter2(creation, 0, NULL, &count, parameters, 0, NULL, NULL);
    H5D_fill_value_t by_whom = H5D_FILL_VALUE_UNDEFINED;
    H5Pfill_value_defined(creation, &by_whom);
    memset(writer->fill, 0, sizeof writer->fill);
    if (by_whom == H5D_FILL_VALUE_USER_DEFINED)
        H5Pget_fill_value(creation, writer->type, writer->fill);
    HAUL_TRY(check(writer, error));
    HAUL_TRY(haul_filter_read(parameters, count, &writer->filter, error));
    writer->padded = malloc(haul_compress_bound(&writer->filter.chunk));
    writer->stream = malloc(haul_compress_bound(&writer->filter.chunk));
    return writer->padded && writer->stream ? HAUL_OK : out_of_memory(error);
}

static enum haul_status write_variable(struct writer *writer, const struct container *target,
                                       struct haul_error *error)
{
    const struct treatment *treatment = writer->treatment;
    const struct variable *variable = treatment->variable, *made;
    HAUL_TRY(haul_container_find(target, variable->name, &made, error));
    SCOPED dataset = H5Oopen_by_addr(target->handle, made->place);
    SCOPED type = H5Dget_type(dataset);
    writer->dataset = dataset;
    writer->type = type;
    /* netCDF makes an unlimited axis empty. */
    H5Dset_extent(dataset, haul_hdf5_extents(variable->array.shape, variable->array.rank).at);
    bool compressing = treatment->action == COMPRESS;
    writer->padded = writer->stream = NULL;
    enum haul_status status = compressing ? prepare_to_compress(writer, error) : HAUL_OK;
    if (status == HAUL_OK)
        status = haul_container_visit(writer->source, variable, treatment->chunk, true,
                                      compressing ? compress_slab : store_slab, writer, error);
    free(writer->padded);
    free(writer->stream);
    return status;
}

enum haul_status haul_chunks_write(struct haul_codec *codec, struct container *source,
                                   const struct treatment *treatments,
                                   const struct haul_output *output, struct haul_error *error)
{
    struct writer writer = {codec, source, .output = output};
    source->done = 0;
    for (size_t index = 0; index < source->variable_count; index++)
        source->total +=
            treatments[index].action == KEEP ? 0 : variable_length(&source->variables[index]);
    struct container target;
    enum haul_status status = haul_container_reopen(&target, output, error);
    for (size_t index = 0; status == HAUL_OK && index < source->variable_count; index++) {
        writer.treatment = &treatments[index];
        if (treatments[index].action != KEEP)
            status = write_variable(&writer, &target, error);
    }
    haul_container_close(&target);
    return status == HAUL_OK ? haul_hdf5_check(output->name, NULL, error) : status;
}
