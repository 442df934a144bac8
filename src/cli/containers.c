#include "cli/containers.h"

#include "base/error.h"
#include "cli/installation.h"
#include "cli/messages.h"
#include "cli/report.h"

#include <dlfcn.h>

bool cli_is_container(const struct cli_job *job, int input)
{
    return haul_format_is_container(job->readers[input].format) && !cli_stated_array(job->options);
}

enum haul_status cli_load_containers(const struct haul_containers **module,
                                     struct haul_error *error)
{
    char path[PATH_MAX];
    if (cli_find_part(HAUL_CONTAINERS_MODULE, path, error) != HAUL_OK)
        return haul_fail(error, HAUL_UNSUPPORTED,
                         "this build cannot read HDF5 or netCDF files: install libhdf5-dev and "
                         "libnetcdf-dev, and build again");
    void *library = dlopen(path, RTLD_LAZY);
    *module = library ? dlsym(library, "haul_containers") : NULL;
    return *module ? HAUL_OK : haul_fail(error, HAUL_UNSUPPORTED, "%s", dlerror());
}

struct haul_request cli_request(const struct cli_job *job)
{
    const struct cli_options *options = job->options;
    return (struct haul_request){.has_bound = options->bound_count > 0,
                                 .settings = options->settings,
                                 .choices = options->choices,
                                 .choice_count = options->choice_count,
                                 .remark = cli_remark};
}

enum haul_status cli_expect_no_choices(const struct cli_job *job, struct haul_error *error)
{
    if (job->options->choice_count == 0)
        return HAUL_OK;
    return haul_fail(error, HAUL_BAD_ARGUMENT,
                     "--var is for HDF5 and netCDF files, and %s is neither",
                     job->readers[0].input.name);
}

json_t *cli_report_variables(struct cli_job *job)
{
    json_t *rows = json_array();
    job->report = json_pack("{so}", "variables", rows);
    return rows;
}

void cli_report_storage(json_t *row, const struct haul_finding *finding)
{
    json_object_set_new(row, "ratio",
                        cli_report_real((double)finding->size / (double)finding->stored_size));
    const struct haul_settings *settings = finding->settings;
    bool pointwise = settings && settings->mode == HAUL_POINTWISE;
    json_object_set_new(row, "absolute_bound",
                        settings && !pointwise ? cli_report_real(settings->bound) : json_null());
    json_object_set_new(row, "pointwise_bound",
                        pointwise ? cli_report_real(settings->bound) : json_null());
}
