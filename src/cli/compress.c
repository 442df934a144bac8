#include "archive/convert.h"
#include "base/error.h"
#include "cli/commands.h"
#include "cli/containers.h"
#include "cli/messages.h"

#include <fnmatch.h>

// clang-format off
static const struct cli_syntax syntax = {
    .help =
    "Usage: shorthaul compress IN -o OUT BOUND [OPTION...]\n"
    "Compresses an array (a .npy file or raw values; - is standard input), or the data\n"
    "variables of a netCDF or HDF5 file, into a file of the same kind. BOUND is one of the\n"
    "first six options. The default preset is fast.\n\n"
    CLI_SETTINGS_HELP
    "  --var NAME         compress only the variables named in this way; may be repeated.\n"
    "                     If OUT ends in .haul, the one variable becomes a stream\n"
    "  --var NAME:BOUND   give a variable its own bound, such as abs=E, psnr=DB or lossless\n"
    CLI_RAW_HELP
    CLI_OUTPUT_HELP
    CLI_DEVICE_HELP
    CLI_COMMON_HELP
    "\nExamples:\n"
    "  shorthaul compress wind.npy -o wind.haul --rel 1e-3\n"
    "  shorthaul compress run.nc -o small.nc --preset small --rel 1e-3 --var salt:abs=0.001\n"
    "  shorthaul compress salt.f32 --type f32 --shape 20x180x360 --fill -1e10 --abs 0.01 \\\n"
    "      -o salt.haul\n",
    .options = (const char *const[]){CLI_SETTINGS_OPTIONS, "var", CLI_RAW_OPTIONS, "output",
                                     "force", "device", "threads", NULL},
    .input_count = 1,
};
// clang-format on

static enum haul_status compress_container(struct cli_job *job, struct haul_error *error)
{
    const struct haul_containers *module;
    HAUL_TRY(cli_load_containers(&module, error));
    struct haul_request request = cli_request(job);
    bool as_stream = request.choice_count == 1 &&
                     (job->output->direct || fnmatch("*.haul", job->options->output, 0) == 0);
    return (as_stream ? module->extract : module->compress)(job->codecs[0], job->readers, &request,
                                                            job->output, error);
}

static enum haul_status compress(struct cli_job *job, struct haul_error *error)
{
    if (cli_is_container(job, 0))
        return compress_container(job, error);
    HAUL_TRY(cli_expect_no_choices(job, error));
    return haul_file_compress(job->codecs[0], &job->readers[0], cli_stated_array(job->options),
                              &job->options->settings, job->output, error);
}

static int run(const struct cli_options *options)
{
    bool all_have_bounds = options->choice_count > 0;
    for (size_t index = 0; index < options->choice_count; index++)
        all_have_bounds &= options->choices[index].has_bound;
    if (options->bound_count > 1 || (options->bound_count == 0 && !all_have_bounds))
        return cli_wrong_call(
            "give exactly one of --abs, --rel, --pointwise, --psnr, --ratio and --lossless");
    return cli_job_run(options, compress);
}

int command_compress(int argc, char **argv)
{
    return cli_with_options(argc, argv, &syntax, run);
}
