#include "archive/convert.h"
#include "cli/commands.h"
#include "cli/job.h"
#include "cli/messages.h"

// clang-format off
static const struct cli_syntax syntax = {
    .help =
    "Usage: shorthaul compress IN -o OUT (--abs E | --rel E | --lossless) [OPTION...]\n"
    "Compresses an array of f32 or f64: a .npy file or raw values; - is standard input.\n\n"
    "  --abs E            keep every value within E\n"
    "  --rel E            within E times the range of the finite values, less fills\n"
    "  --lossless         keep every bit\n"
    "  --fill V           V marks missing data and comes back exactly; may be repeated\n"
    "  --preset fast      the list of stages (default: fast)\n"
    CLI_RAW_HELP
    CLI_OUTPUT_HELP
    CLI_COMMON_HELP
    "\nExamples:\n"
    "  shorthaul compress wind.npy -o wind.haul --rel 1e-3\n"
    "  shorthaul compress salt.f32 --type f32 --shape 20x180x360 --fill -1e10 --abs 0.01 \\\n"
    "      -o salt.haul\n",
    .options = (const char *const[]){"abs", "rel", "lossless", "fill", "preset", CLI_RAW_OPTIONS,
                                     "output", "force", "threads", NULL},
    .input_count = 1,
};
// clang-format on

static enum haul_status compress(struct cli_job *job, struct haul_error *error)
{
    return haul_file_compress(job->codecs[0], &job->readers[0], cli_stated_array(job->options),
                              &job->options->settings, job->output, error);
}

static int run(const struct cli_options *options)
{
    if (options->mode_count != 1)
        return cli_wrong_call("give exactly one of --abs, --rel and --lossless");
    return cli_job_run(options, compress);
}

int command_compress(int argc, char **argv)
{
    return cli_with_options(argc, argv, &syntax, run);
}
