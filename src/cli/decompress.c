#include "archive/convert.h"
#include "cli/commands.h"
#include "cli/job.h"

// clang-format off
static const struct cli_syntax syntax = {
    .help =
    "Usage: shorthaul decompress IN -o OUT [OPTION...]\n"
    "Restores an array with its type, shape, order and byte order; - is standard input.\n\n"
    "  --format npy|raw   what to write (default: raw if OUT ends in .raw, .bin, .dat,\n"
    "                     .f32, .f64 or .d64, and otherwise npy)\n"
    CLI_OUTPUT_HELP
    CLI_COMMON_HELP
    "\nExample:\n"
    "  shorthaul decompress wind.haul -o wind.npy\n",
    .options = (const char *const[]){"format", "output", "force", "threads", NULL},
    .input_count = 1,
};
// clang-format on

static enum haul_status decompress(struct cli_job *job, struct haul_error *error)
{
    const struct cli_options *options = job->options;
    enum haul_format format =
        options->has_format ? options->format : haul_format_for_path(options->output);
    return haul_file_decompress(job->codecs[0], &job->readers[0], format, job->output, error);
}

static int run(const struct cli_options *options)
{
    return cli_job_run(options, decompress);
}

int command_decompress(int argc, char **argv)
{
    return cli_with_options(argc, argv, &syntax, run);
}
