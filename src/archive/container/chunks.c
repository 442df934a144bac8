/* Chunks are compressed here and handed to HDF5 whole, which spares its cache a copy and lets the
 * codec use its threads. */
#include "archive/container/chunks.h"

#include "archive/container/hdf5_calls.h"
#include "archive/container/packer.h"

struct writer {
    struct haul_codec *codec;
    struct container *source;
    const struct haul_output *output;
    /* Of one variable: */
    const struct treatment *treatment;
    hid_t dataset, type;
    struct packer packer;
};

static enum haul_status check(const struct writer *writer, struct haul_error *error)
{
    return haul_hdf5_check(writer->output->name, writer->treatment->variable->name, error);
}

static enum haul_status compress_slab(void *context, const struct slab *slab, void *values,
                                      struct haul_error *error)
{
    struct writer *writer = context;
    struct packer *packer = &writer->packer;
    HAUL_TRY(haul_packer_pack(packer, slab, values, error));
    H5Dwrite_chunk(writer->dataset, H5P_DEFAULT, 0,
                   haul_hdf5_extents(slab->start, slab->array->rank).at, packer->stream_size,
                   packer->stream);
    return check(writer, error);
}

static enum haul_status store_slab(void *context, const struct slab *slab, void *values,
                                   struct haul_error *error)
{
    struct writer *writer = context;
    haul_hdf5_transfer(writer->dataset, writer->type, slab, values, true);
    return check(writer, error);
}

static enum haul_status compress_variable(struct writer *writer, struct haul_error *error)
{
    const struct treatment *treatment = writer->treatment;
    enum haul_status status = haul_packer_start(&writer->packer, writer->codec, treatment, error);
    if (status == HAUL_OK)
        status = haul_container_visit(writer->source, treatment->variable, treatment->chunk, true,
                                      compress_slab, writer, error);
    haul_packer_stop(&writer->packer);
    return status;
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
    if (treatment->action == COMPRESS)
        return compress_variable(writer, error);
    return haul_container_visit(writer->source, variable, treatment->chunk, true, store_slab,
                                writer, error);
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
