#include "archive/convert.h"
#include "base/error.h"
#include "cli/commands.h"
#include "cli/containers.h"
#include "cli/messages.h"

#include <fnmatch.h>

// clang-format off
static const struct cli_syntax syntax = {
    .help =
    "Usage: shorthaul decompress IN -o OUT [OPTION...]\n"
    "Restores an array with its type, shape, order and byte order; - is standard input.\n"
    "A netCDF or HDF5 file becomes one that can be read without Shorthaul.\n\n"
    "  --region A,B:C,:   restore only these places and ranges of the axes, as NumPy would\n"
    "  --format npy|raw   what to write (default: raw if OUT ends in .raw, .bin, .dat,\n"
    "                     .d64 or a type such as .f32, and otherwise npy)\n"
    CLI_OUTPUT_HELP
    CLI_DEVICE_HELP
    CLI_COMMON_HELP
    "\nExamples:\n"
    "  shorthaul decompress wind.haul -o wind.npy\n"
    "  shorthaul decompress wind.haul -o level.npy --region 7,100:200\n",
    .options = (const char *const[]){"region", "format", "output", "force", "device", "threads",
                                     NULL},
    .input_count = 1,
};
// clang-format on

static enum haul_status decompress_container(struct cli_job *job, struct haul_error *error)
{
    const char *output = job->options->output;
    if (job->options->has_format || haul_format_for_path(output) == HAUL_FORMAT_RAW ||
        fnmatch("*.npy", output, FNM_CASEFOLD) == 0)
        return haul_fail(error, HAUL_BAD_INPUT,
                         "%s is an HDF5 or netCDF file, not a Shorthaul stream, so it can become "
                         "only another such file",
                         job->readers[0].input.name);
    if (job->device)
        cli_remark("HDF5 decodes the chunks of this file on the CPU, whatever the --device");
    const struct haul_containers *module;
    HAUL_TRY(cli_load_containers(&module, error));
    return module->decompress(job->readers, cli_remark, job->output, error);
}

static enum haul_status decompress(struct cli_job *job, struct haul_error *error)
{
    const struct cli_options *options = job->options;
    if (cli_is_container(job, 0) && options->region.count > 0)
        return haul_fail(
            error, HAUL_BAD_INPUT,
            "--region needs a stream; read parts of a netCDF or HDF5 file with its own library");
    if (cli_is_container(job, 0))
        return decompress_container(job, error);
    enum haul_format format =
        options->has_format ? options->format : haul_format_for_path(options->output);
    if (options->region.count > 0)
        return haul_file_decompress_region(job->codecs[0], job->readers, &options->region, format,
                                           job->output, error);
    return haul_file_decompress(job->codecs[0], &job->readers[0], format, job->output, error);
}

static int run(const struct cli_options *options)
{
    if (options->region.count > 0 && options->device.backend)
        return cli_wrong_call("a --region is decoded on the CPU; leave out --device");
    return cli_job_run(options, decompress);
}

int command_decompress(int argc, char **argv)
{
    return cli_with_options(argc, argv, &syntax, run);
}
