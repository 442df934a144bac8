#include "archive/compare.h"
#include "base/error.h"
#include "cli/commands.h"
#include "cli/containers.h"
#include "cli/messages.h"
#include "cli/report.h"
#include "plot/triptych.h"

#include <string.h>

// clang-format off
static const struct cli_syntax syntax = {
    .help =
    "Usage: shorthaul compare A B [OPTION...]\n"
    "Measures how far B is from A. Each is a .npy file, raw values or a stream, and one may\n"
    "be -, standard input. Raw values are laid out like the other file unless described.\n"
    "Two netCDF or HDF5 files are compared variable by variable.\n\n"
    "  --var NAME         compare only this variable; may be repeated\n"
    "  --plot FILE.png    draw the middle plane of A, of B and of the error, for the largest\n"
    "                     variable compared\n"
    "  -f, --force        replace the picture if it exists\n"
    "  --fill V           V marks missing data, as a stream's own fills do; may be repeated\n"
    CLI_RAW_HELP
    "  --json             print JSON\n"
    CLI_COMMON_HELP
    "\nExamples:\n"
    "  shorthaul compare wind.npy wind.haul\n"
    "  shorthaul compare run.nc small.nc --var salinity --plot salinity.png\n",
    .options = (const char *const[]){"var", "plot", "force", "fill", CLI_RAW_OPTIONS, "json",
                                     "threads", NULL},
    .input_count = 2,
};
// clang-format on

static void report_difference(json_t *report, const struct haul_difference *difference)
{
    double range = haul_difference_range(difference);
    json_object_set_new(report, "values", cli_report_count(difference->count));
    json_object_set_new(report, "range", cli_report_real(range));
    json_object_set_new(report, "max_error", cli_report_real(difference->max_error));
    json_object_set_new(report, "max_relative_error",
                        cli_report_real(difference->max_error / range));
    json_object_set_new(report, "max_pointwise_error",
                        cli_report_real(difference->max_pointwise_error));
    json_object_set_new(report, "rms_error", cli_report_real(haul_difference_rms(difference)));
    json_object_set_new(report, "psnr_db", cli_report_real(haul_difference_psnr(difference)));
    json_object_set_new(report, "nonfinite_mismatches",
                        cli_report_count(difference->nonfinite_mismatches));
    json_object_set_new(report, "fill_mismatches", cli_report_count(difference->fill_mismatches));
}

static void report_stream(json_t *report, const struct haul_reader *reader,
                          const struct haul_difference *difference)
{
    const struct haul_settings *settings = &reader->stream->settings;
    double bound = reader->stream->absolute_bound;
    json_object_set_new(report, "ratio",
                        cli_report_real((double)reader->size / (double)reader->input.position));
    cli_report_bound(report, settings, bound);
    json_object_set_new(report, "within_bound",
                        json_boolean(haul_difference_keeps(difference, settings, bound)));
}

static void report_variable(void *rows, const struct haul_finding *finding)
{
    json_t *row = json_object();
    json_object_set_new(row, "name", cli_report_name(finding->name));
    report_difference(row, finding->difference);
    cli_report_storage(row, finding);
    struct haul_settings kept = finding->settings ? *finding->settings : (struct haul_settings){0};
    json_object_set_new(
        row, "within_bound",
        json_boolean(haul_difference_keeps(finding->difference, &kept, kept.bound)));
    json_array_append_new(rows, row);
}

static enum haul_status compare_containers(struct cli_job *job, struct haul_snapshot *snapshot,
                                           struct haul_error *error)
{
    for (int side = 0; side < 2; side++)
        if (!cli_is_container(job, side))
            return haul_reader_refuse(&job->readers[side], "a netCDF or HDF5 file like the other",
                                      error);
    const struct haul_containers *module;
    HAUL_TRY(cli_load_containers(&module, error));
    struct haul_request request = cli_request(job);
    json_t *rows = cli_report_variables(job);
    HAUL_TRY(module->compare(job->readers, &request, snapshot,
                             (struct haul_listener){report_variable, rows}, error));
    if (!job->options->json)
        cli_report_narrow(rows,
                          (const char *const[]){"values", "range", "rms_error",
                                                "nonfinite_mismatches", "fill_mismatches", NULL});
    double ratio = (double)job->readers[0].input.size / (double)job->readers[1].input.size;
    json_object_set_new(job->report, "file_ratio", cli_report_real(ratio));
    return HAUL_OK;
}

static enum haul_status compare_arrays(struct cli_job *job, struct haul_snapshot *snapshot,
                                       struct haul_error *error)
{
    HAUL_TRY(cli_expect_no_choices(job, error));
    struct haul_difference difference;
    HAUL_TRY(haul_file_compare(job->codecs, job->readers, cli_stated_array(job->options),
                               &job->options->settings, &difference, snapshot, error));
    job->report = json_object();
    report_difference(job->report, &difference);
    const struct haul_reader *compressed = &job->readers[job->readers[1].stream ? 1 : 0];
    if (compressed->stream)
        report_stream(job->report, compressed, &difference);
    return HAUL_OK;
}

static enum haul_status compare(struct cli_job *job, struct haul_error *error)
{
    static struct haul_snapshot snapshot; /* too large for the stack */
    bool containers = cli_is_container(job, 0) || cli_is_container(job, 1);
    HAUL_TRY((containers ? compare_containers : compare_arrays)(job, job->output ? &snapshot : NULL,
                                                                error));
    if (!job->output)
        return HAUL_OK;
    struct haul_triptych triptych = {snapshot.title, snapshot.width, snapshot.height,
                                     snapshot.samples[0], snapshot.samples[1]};
    return haul_triptych_write(&triptych, job->output, error);
}

static int run(const struct cli_options *options)
{
    if (strcmp(options->inputs[0], "-") == 0 && strcmp(options->inputs[1], "-") == 0)
        return cli_wrong_call("only one input can be standard input");
    return cli_job_run(options, compare);
}

int command_compare(int argc, char **argv)
{
    return cli_with_options(argc, argv, &syntax, run);
}
