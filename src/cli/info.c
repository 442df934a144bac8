#include "base/error.h"
#include "cli/commands.h"
#include "cli/containers.h"
#include "cli/report.h"
#include "terms/names.h"

// clang-format off
static const struct cli_syntax syntax = {
    .help =
    "Usage: shorthaul info FILE [OPTION...]\n"
    "Describes a stream, or a .npy, netCDF or HDF5 file, and checks that it is whole; - is\n"
    "standard input.\n\n"
    "  --header-only      do not read and check the values\n"
    "  --json             print JSON\n"
    CLI_COMMON_HELP
    "\nExample:\n"
    "  shorthaul info wind.haul\n",
    .options = (const char *const[]){"header-only", "json", "threads", NULL},
    .input_count = 1,
};
// clang-format on

static json_t *list_fills(const struct haul_settings *settings)
{
    json_t *list = json_array();
    for (unsigned i = 0; i < settings->fill_count; i++)
        json_array_append_new(list, cli_report_real(settings->fills[i]));
    return list;
}

static void report_array(json_t *report, const struct haul_reader *reader)
{
    const struct haul_array *array = &reader->array;
    json_object_set_new(report, "format", json_string(reader->stream ? "shorthaul" : "npy"));
    json_object_set_new(report, "type", json_string(haul_type_name(array->type)));
    json_object_set_new(report, "shape", cli_report_extents(array->shape, array->rank));
    json_object_set_new(report, "order", json_string(array->fortran_order ? "fortran" : "c"));
    json_object_set_new(report, "byte_order", json_string(array->big_endian ? "big" : "little"));
    json_object_set_new(report, "array_bytes", cli_report_count(reader->size));
}

static void report_stream(json_t *report, const struct haul_info *info)
{
    json_object_set_new(report, "version", cli_report_count(info->version));
    json_object_set_new(report, "mode", json_string(mode_name(info->settings.mode)));
    json_object_set_new(report, "bound", cli_report_real(info->settings.bound));
    cli_report_bound(report, &info->settings, info->absolute_bound);
    json_object_set_new(report, "preset", json_string(preset_name(info->settings.preset)));
    json_object_set_new(report, "rewritable", json_boolean(is_rewritable(&info->settings)));
    json_object_set_new(report, "fills", list_fills(&info->settings));
    json_object_set_new(report, "stages", json_string(info->stages));
    json_object_set_new(report, "tile_shape", cli_report_extents(info->tile_shape, 3));
    json_object_set_new(report, "tiles", cli_report_count(info->tile_count));
}

static void report_ratio(json_t *report, size_t array_size, uint64_t stream_size)
{
    json_object_set_new(report, "stream_bytes", cli_report_count(stream_size));
    json_object_set_new(report, "ratio", cli_report_real((double)array_size / (double)stream_size));
}

static void report_variable(void *rows, const struct haul_finding *finding)
{
    json_t *row = json_object();
    json_object_set_new(row, "name", cli_report_name(finding->name));
    json_object_set_new(
        row, "type",
        json_string(finding->is_typed ? haul_type_name(finding->array->type) : "other"));
    json_object_set_new(row, "shape",
                        cli_report_extents(finding->array->shape, finding->array->rank));
    cli_report_storage(row, finding);
    const struct haul_settings *settings = finding->settings;
    json_object_set_new(row, "preset",
                        settings ? json_string(preset_name(settings->preset)) : json_null());
    json_object_set_new(row, "rewritable",
                        settings ? json_boolean(is_rewritable(settings)) : json_null());
    json_array_append_new(rows, row);
}

static enum haul_status describe_container(struct cli_job *job, struct haul_error *error)
{
    const struct haul_containers *module;
    HAUL_TRY(cli_load_containers(&module, error));
    bool verify = !job->options->header_only;
    struct haul_listener listener = {report_variable, cli_report_variables(job)};
    bool classic = job->readers[0].format == HAUL_FORMAT_CLASSIC;
    json_object_set_new(job->report, "format", json_string(classic ? "classic netcdf" : "hdf5"));
    json_object_set_new(job->report, "verified", json_boolean(verify));
    return module->describe(job->readers, verify, listener, error);
}

static enum haul_status describe(struct cli_job *job, struct haul_error *error)
{
    if (cli_is_container(job, 0))
        return describe_container(job, error);
    struct haul_reader *reader = &job->readers[0];
    bool verify = !job->options->header_only;
    if (reader->format == HAUL_FORMAT_RAW)
        return haul_reader_refuse(reader, "a Shorthaul stream, or a .npy, netCDF or HDF5 file",
                                  error);
    HAUL_TRY(haul_reader_start(reader, NULL, job->codecs[0], error));
    if (verify)
        HAUL_TRY(haul_reader_verify(reader, error));

    job->report = json_object();
    report_array(job->report, reader);
    if (!reader->stream)
        return HAUL_OK;
    report_stream(job->report, reader->stream);
    /* The length of a pipe is known only once it has been read. */
    if (verify || reader->input.seekable)
        report_ratio(job->report, reader->size,
                     verify ? reader->input.position : reader->input.size);
    json_object_set_new(job->report, "verified", json_boolean(verify));
    return HAUL_OK;
}

static int run(const struct cli_options *options)
{
    return cli_job_run(options, describe);
}

int command_info(int argc, char **argv)
{
    return cli_with_options(argc, argv, &syntax, run);
}
