/* The shorthaul command: finds the subcommand and hands over to it. */
#include "cli/commands.h"
#include "cli/installation.h"
#include "cli/messages.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
};

static const struct command commands[] = {
    {"run", command_run, "run an MPI program with compressed messages"},
    {"compress", command_compress,
     "compress an array or a netCDF or HDF5 file, exactly or within a bound"},
    {"decompress", command_decompress, "restore it"},
    {"info", command_info, "describe and check a file"},
    {"compare", command_compare, "measure the error between two files"},
    {"bench", command_bench, "measure the ratio, speed and error that your data gets"},
    {NULL, NULL, NULL},
};

static int print_help(void)
{
    puts("Usage: shorthaul COMMAND [ARGUMENT...]\n"
         "Makes HPC programs move less data.\n\n"
         "Commands:");
    for (const struct command *command = commands; command->name; command++)
        printf("  %-12s%s\n", command->name, command->summary);
    return cli_help("\nOptions:\n"
                    "  --help          show this text; each command has its own\n"
                    "  --version       show the version\n"
                    "  --plugin-path   show the folder to put in HDF5_PLUGIN_PATH\n\n"
                    "Examples:\n"
                    "  mpirun -n 64 shorthaul run lmp -in melt.in\n"
                    "  shorthaul compress wind.npy -o wind.haul --rel 1e-3\n");
}

static int print_plugin_path(void)
{
    char path[PATH_MAX];
    struct haul_error error;
    enum haul_status status = cli_find_part("hdf5", path, &error);
    if (status == HAUL_OK)
        puts(path);
    return cli_outcome(status, &error);
}

static int run_command(const struct command *command, int argc, char **argv)
{
    static char full_name[32];
    snprintf(full_name, sizeof full_name, "shorthaul %s", command->name);
    program_invocation_name = argv[0] = full_name;
    return command->run(argc, argv);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2)
        return cli_wrong_call("name a command");
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
        return print_help();
    if (strcmp(argv[1], "--version") == 0) {
        printf("shorthaul %s\n", haul_version());
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--plugin-path") == 0)
        return print_plugin_path();
    for (const struct command *command = commands; command->name; command++)
        if (strcmp(argv[1], command->name) == 0)
            return run_command(command, argc - 1, argv + 1);
    return cli_wrong_call("'%s' is not a command", argv[1]);
}

int main(int argc, char **argv)
{
    program_invocation_name = "shorthaul";
    int status = dispatch(argc, argv);
    /* One check here stands for every print: a report that did not arrive is a failure. */
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_failure("standard output: %s", strerror(errno));
    return status;
}
