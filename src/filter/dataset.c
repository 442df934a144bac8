#include "filter/dataset.h"

#include "base/error.h"
#include "codec/tiling.h"
#include "filter/parameters.h"
#include "filter/type.h"
#include "terms/numbers.h"

#include <string.h>

/* The codec sees any array as three axes, so only those are kept. */
static enum haul_status read_shape(const struct host *host, identifier creation,
                                   struct haul_array *chunk, struct haul_error *error)
{
    struct haul_array whole = {.type = chunk->type};
    int rank = host->get_chunk(creation, HOST_MAX_RANK, whole.shape);
    if (rank <= 0)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the filter needs a chunked dataset");
    whole.rank = (unsigned)rank;
    size_t size;
    HAUL_TRY(haul_array_size(&whole, &size, error));
    struct tiling tiling;
    HAUL_TRY(haul_tiling_choose(&whole, &(struct haul_settings){0}, &tiling, error));
    memcpy(chunk->shape, tiling.extent, sizeof tiling.extent);
    return HAUL_OK;
}

/* Without one from the user, HDF5 fills with zeros, which then mark nothing. netCDF gives it none
 * when filling is off, as it is in nccopy, whatever the variable's _FillValue. */
static enum haul_status read_fill(const struct host *host, identifier creation, identifier type,
                                  struct haul_filter *filter, struct haul_error *error)
{
    int by_whom, when;
    if (host->fill_defined(creation, &by_whom) >= 0 && by_whom != HOST_FILL_BY_USER) {
        filter->fill_is_hidden =
            host->get_fill_time(creation, &when) >= 0 && when == HOST_NEVER_FILL;
        return HAUL_OK;
    }
    char stored[MAX_VALUE_SIZE];
    if (host->get_fill(creation, type, stored) < 0)
        return haul_fail(error, HAUL_BAD_INPUT, "cannot read the dataset's fill value");
    const struct haul_array *chunk = &filter->chunk;
    for (size_t part = 0; part < parts_of(chunk->type); part++) {
        double fill = (double)load_part(chunk->type, chunk->big_endian, stored, part);
        HAUL_TRY(haul_filter_declare_fill(&filter->settings, chunk->type, fill, error));
    }
    return HAUL_OK;
}

enum haul_status haul_filter_adopt_dataset(const struct host *host, identifier creation,
                                           identifier type, struct haul_error *error)
{
    unsigned flags;
    unsigned parameters[HAUL_HDF5_MAX_PARAMETERS];
    size_t count = HAUL_HDF5_MAX_PARAMETERS;
    /* After another filter, the bytes would no longer be values, and rounding would ruin them. */
    if (host->get_filter(creation, 0, &flags, &count, parameters, 0, NULL, NULL) !=
        HAUL_HDF5_FILTER)
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "the filter must come first: turn off shuffle, scale-offset and, in "
                         "netCDF, fletcher32");
    struct haul_filter filter;
    HAUL_TRY(haul_filter_read(parameters, count, &filter, error));
    if (!haul_filter_read_type(host, type, &filter.chunk))
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the filter takes only " KNOWN_TYPES);
    HAUL_TRY(read_shape(host, creation, &filter.chunk, error));
    HAUL_TRY(read_fill(host, creation, type, &filter, error));
    HAUL_TRY(haul_filter_write(&filter, parameters, &count, error));
    if (host->modify_filter(creation, HAUL_HDF5_FILTER, flags, count, parameters) < 0)
        return haul_fail(error, HAUL_BAD_INPUT, "cannot store the filter's parameters");
    return HAUL_OK;
}
