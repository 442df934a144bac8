#include "archive/compare.h"
#include "base/error.h"
#include "cli/commands.h"
#include "cli/job.h"
#include "cli/messages.h"
#include "cli/report.h"

#include <string.h>

// clang-format off
static const struct cli_syntax syntax = {
    .help =
    "Usage: shorthaul compare A B [OPTION...]\n"
    "Measures how far B is from A. Each is a .npy file, raw values or a stream, and one may\n"
    "be -, standard input. Raw values are laid out like the other file unless described.\n\n"
    "  --fill V           V marks missing data, as a stream's own fills do; may be repeated\n"
    CLI_RAW_HELP
    "  --json             print JSON\n"
    CLI_COMMON_HELP
    "\nExample:\n"
    "  shorthaul compare wind.npy wind.haul\n",
    .options = (const char *const[]){"fill", CLI_RAW_OPTIONS, "json", "threads", NULL},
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
    json_object_set_new(report, "rms_error", cli_report_real(haul_difference_rms(difference)));
    json_object_set_new(report, "psnr_db", cli_report_real(haul_difference_psnr(difference)));
    json_object_set_new(report, "nonfinite_mismatches",
                        cli_report_count(difference->nonfinite_mismatches));
    json_object_set_new(report, "fill_mismatches", cli_report_count(difference->fill_mismatches));
}

static void report_stream(json_t *report, const struct haul_reader *reader,
                          const struct haul_difference *difference)
{
    double bound = reader->stream->absolute_bound;
    json_object_set_new(report, "ratio",
                        cli_report_real((double)reader->size / (double)reader->input.position));
    json_object_set_new(report, "absolute_bound", cli_report_real(bound));
    json_object_set_new(report, "within_bound",
                        json_boolean(haul_difference_within(difference, bound)));
}

static enum haul_status compare(struct cli_job *job, struct haul_error *error)
{
    struct haul_difference difference;
    HAUL_TRY(haul_file_compare(job->codecs, job->readers, cli_stated_array(job->options),
                               &job->options->settings, &difference, error));
    job->report = json_object();
    report_difference(job->report, &difference);
    const struct haul_reader *compressed = &job->readers[job->readers[1].stream ? 1 : 0];
    if (compressed->stream)
        report_stream(job->report, compressed, &difference);
    return HAUL_OK;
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
