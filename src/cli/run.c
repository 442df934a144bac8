/* shorthaul run: becomes the program, with the interposer preloaded. */
#include "cli/commands.h"
#include "cli/installation.h"
#include "cli/messages.h"
#include "preload/settings.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#define PRELOAD_FILE "libshorthaul-preload.so"

static const char help[] =
    "Usage: mpirun -n N shorthaul run [OPTION...] PROGRAM [ARGUMENT...]\n"
    "Runs an unmodified MPI program, and compresses exactly the messages that leave a node.\n\n"
    "Options:\n"
    "  --compress WHEN   auto: between nodes, where measurement says that it pays (default)\n"
    "                    always: every large message, inside a node too\n"
    "                    never: only report the time in MPI\n"
    "  --every-rank      promise that every rank is started with this option; needed under\n"
    "                    launchers that offer neither PMIx nor MPICH's Hydra\n"
    "  --help            show this text\n\n"
    "Example:\n"
    "  mpirun -n 64 shorthaul run lmp -in melt.in\n";

/* Adds to the end of a list, so that what the user has put there still comes first. */
static bool append_to_variable(const char *name, const char *item)
{
    const char *old = getenv(name);
    char *list;
    if (asprintf(&list, "%s%s%s", old ? old : "", old && *old ? ":" : "", item) < 0)
        return false;
    bool set = setenv(name, list, true) == 0;
    free(list);
    return set;
}

static int preload_interposer(void)
{
    char path[PATH_MAX];
    struct haul_error error;
    if (cli_find_part(PRELOAD_FILE, path, &error) != HAUL_OK)
        return cli_failure("%s", error.message);
    if (strchr(path, ':'))
        return cli_failure("%s: the loader cannot take a path with a colon", path);

    /* LD_PRELOAD splits at spaces as well, but the search path does not. */
    const char *item = path;
    bool set = true;
    if (strchr(path, ' ')) {
        *strrchr(path, '/') = '\0';
        set = append_to_variable("LD_LIBRARY_PATH", path);
        item = PRELOAD_FILE;
    }
    if (!set || !append_to_variable("LD_PRELOAD", item))
        return cli_failure("cannot set the environment: %s", strerror(errno));
    return EXIT_SUCCESS;
}

/* Opens the file that execvp would run, or gives -1. */
static int open_program(const char *name)
{
    if (strchr(name, '/'))
        return open(name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        int length = (int)strcspn(folder, ":");
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s%s", length, folder, length > 0 ? "/" : "", name);
        if (access(path, X_OK) == 0)
            return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        folder += length + (folder[length] == ':');
    }
    return -1;
}

/* An executable that names no loader cannot be preloaded into, so nothing else could say so. */
static bool is_statically_linked(int file)
{
    Elf64_Ehdr header;
    if (pread(file, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64)
        return false;
    for (unsigned i = 0; i < header.e_phnum; i++) {
        Elf64_Phdr segment;
        off_t offset = (off_t)(header.e_phoff + i * sizeof segment);
        if (pread(file, &segment, sizeof segment, offset) != sizeof segment ||
            segment.p_type == PT_INTERP)
            return false;
    }
    return true;
}

static void warn_if_static(const char *name)
{
    int file = open_program(name);
    if (file < 0)
        return;
    if (is_statically_linked(file))
        fprintf(stderr, "shorthaul: %s is linked statically, so it runs without the layer\n", name);
    close(file);
}

static int become(char **command, const char *compress, bool every_rank)
{
    char process[16];
    snprintf(process, sizeof process, "%d", getpid());
    if (setenv(COMPRESS_VARIABLE, compress, true) != 0 ||
        setenv(PROCESS_VARIABLE, process, true) != 0 ||
        (every_rank ? setenv(EVERY_RANK_VARIABLE, "1", true) : unsetenv(EVERY_RANK_VARIABLE)) != 0)
        return cli_failure("cannot set the environment: %s", strerror(errno));
    int status = preload_interposer();
    if (status != EXIT_SUCCESS)
        return status;
    warn_if_static(command[0]);
    execvp(command[0], command);
    return cli_failure("%s: %s", command[0], strerror(errno));
}

int command_run(int argc, char **argv)
{
    static const struct option options[] = {
        {"compress", required_argument, NULL, 'c'},
        {"every-rank", no_argument, NULL, 'e'},
        {"help", no_argument, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    const char *compress = "auto";
    bool every_rank = false;
    /* With "+", options end at the program's name, and the rest are its own. */
    for (int option; (option = getopt_long(argc, argv, "+h", options, NULL)) != -1;) {
        if (option == 'c')
            compress = optarg;
        else if (option == 'e')
            every_rank = true;
        else
            return option == 'h' ? cli_help(help) : cli_wrong_option();
    }
    enum compress_mode mode;
    if (!compress_mode_parse(compress, &mode))
        return cli_wrong_call("--compress takes auto, always or never, not '%s'", compress);
    if (optind == argc)
        return cli_wrong_call("name the program to run");
    return become(argv + optind, compress, every_rank);
}
