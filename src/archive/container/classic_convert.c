/* From classic netCDF to netCDF-4. Both files number dimensions and variables alike. */
#include "archive/container/classic.h"
#include "archive/container/hdf5_calls.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define STAND_IN_NAME "_FillValue in waiting"

struct conversion {
    int from, to;
    const char *object; /* being worked on */
};

/* Old files may hold a _FillValue of another type than its variable. libnetcdf refuses to write
 * one, but lets an attribute be renamed so. */
static int copy_odd_fill(const struct conversion *job, int owner)
{
    nc_type type;
    size_t count;
    NC_TRY(nc_inq_att(job->from, owner, "_FillValue", &type, &count));
    double *values = calloc(count + 1, sizeof *values);
    int code = values ? nc_get_att(job->from, owner, "_FillValue", values) : NC_ENOMEM;
    if (code == NC_NOERR)
        code = nc_put_att(job->to, owner, STAND_IN_NAME, type, count, values);
    free(values);
    return code == NC_NOERR ? nc_rename_att(job->to, owner, STAND_IN_NAME, "_FillValue") : code;
}

static int copy_attributes(const struct conversion *job, int owner)
{
    int count;
    NC_TRY(nc_inq_varnatts(job->from, owner, &count));
    for (int number = 0; number < count; number++) {
        char name[NC_MAX_NAME + 1];
        NC_TRY(nc_inq_attname(job->from, owner, number, name));
        int code = nc_copy_att(job->from, owner, name, job->to, owner);
        if ((code == NC_EBADTYPE || code == NC_EINVAL) && strcmp(name, "_FillValue") == 0)
            code = copy_odd_fill(job, owner);
        NC_TRY(code);
    }
    return NC_NOERR;
}

static int define_dimensions(const struct conversion *job)
{
    int count, unlimited;
    NC_TRY(nc_inq(job->from, &count, NULL, NULL, &unlimited));
    for (int dimension = 0; dimension < count; dimension++) {
        char name[NC_MAX_NAME + 1];
        size_t length;
        NC_TRY(nc_inq_dim(job->from, dimension, name, &length));
        NC_TRY(
            nc_def_dim(job->to, name, dimension == unlimited ? NC_UNLIMITED : length, &(int){0}));
    }
    return NC_NOERR;
}

static int define_variable(const struct conversion *job, const struct treatment *treatment)
{
    const struct variable *variable = treatment->variable;
    int number = (int)variable->place, rank = (int)variable->array.rank;
    int dimensions[MAX_AXES], unlimited;
    nc_type type;
    NC_TRY(nc_inq_var(job->from, number, NULL, &type, NULL, dimensions, NULL));
    NC_TRY(nc_inq_unlimdim(job->from, &unlimited));
    NC_TRY(nc_def_var(job->to, variable->name, type, rank, dimensions, &number));
    if (treatment->action == COMPRESS || (rank > 0 && dimensions[0] == unlimited && variable->size))
        NC_TRY(nc_def_var_chunking(job->to, number, NC_CHUNKED, treatment->chunk));
    if (treatment->action == COMPRESS)
        NC_TRY(nc_def_var_filter(job->to, number, HAUL_HDF5_FILTER, treatment->parameter_count,
                                 treatment->parameters));
    return copy_attributes(job, number);
}

static int copy_values(const struct conversion *job, const struct treatment *treatment)
{
    const struct variable *variable = treatment->variable;
    struct slab slab = haul_slab_first(&variable->array, treatment->chunk);
    int number = (int)variable->place;
    /* Whole chunks need no cache, and each variable's would last until the file is closed. */
    NC_TRY(nc_set_var_chunk_cache(job->to, number, 0, 1, 1));
    double *values = malloc((slab.length + 1) * sizeof *values);
    int code = values ? NC_NOERR : NC_ENOMEM;
    for (; slab.length && code == NC_NOERR; haul_slab_next(&slab)) {
        code = nc_get_vara(job->from, number, slab.start, slab.count, values);
        if (code == NC_NOERR)
            code = nc_put_vara(job->to, number, slab.start, slab.count, values);
    }
    free(values);
    return code;
}

static int convert(struct conversion *job, const struct treatment *treatments, size_t count)
{
    NC_TRY(define_dimensions(job));
    NC_TRY(copy_attributes(job, NC_GLOBAL));
    for (size_t index = 0; index < count; index++) {
        job->object = treatments[index].variable->name;
        NC_TRY(define_variable(job, &treatments[index]));
    }
    job->object = NULL;
    NC_TRY(nc_enddef(job->to));
    for (size_t index = 0; index < count; index++) {
        job->object = treatments[index].variable->name;
        if (treatments[index].action == KEEP)
            NC_TRY(copy_values(job, &treatments[index]));
    }
    job->object = NULL;
    return nc_close(job->to);
}

enum haul_status haul_classic_convert(struct container *source, const struct treatment *treatments,
                                      const struct haul_output *output, struct haul_error *error)
{
    struct conversion job = {.from = (int)source->handle};
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL); /* libnetcdf expects some of its calls to fail */
    errno = 0;
    int format = NC_FORMAT_CLASSIC;
    nc_inq_format(job.from, &format);
    int model = format == NC_FORMAT_CDF5 ? 0 : NC_CLASSIC_MODEL; /* CDF-5 has further types */
    char *path = realpath(output->draft, NULL);
    int code = path ? nc_create(path, NC_NETCDF4 | model, &job.to) : errno;
    free(path);
    if (code == NC_NOERR)
        code = convert(&job, treatments, source->variable_count);
    /* libnetcdf has one code for whatever HDF5 meets. After a failure, closing can crash. */
    if (code != NC_NOERR && (errno == ENOSPC || errno == EDQUOT || errno == EFBIG))
        code = errno;
    haul_hdf5_start();
    return haul_classic_check(code, output->name, job.object, error);
}
