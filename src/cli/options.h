/* The options of the commands that read arrays. Each command lists those that it takes. */
#ifndef HAUL_CLI_OPTIONS_H
#define HAUL_CLI_OPTIONS_H

#include "archive/containers.h"
#include "archive/region.h"

#include <shorthaul/gpu.h>

struct cli_syntax {
    const char *help;
    const char *const *options; /* long names besides "help", ending with NULL */
    int input_count;
};

struct cli_device {
    enum haul_backend backend; /* 0 for the CPU */
    unsigned number;
};

struct cli_options {
    const char *inputs[2];
    const char *output; /* of -o or --plot */
    bool force, json, header_only;
    unsigned threads;
    struct cli_device device;
    unsigned mode_count; /* how many of --abs, --rel and --lossless were given */
    struct haul_settings settings;
    struct haul_choice *choices;
    size_t choice_count;
    struct haul_slices region; /* none if it is not given */
    bool has_format;
    enum haul_format format;
    bool has_shape;
    struct haul_array raw;
};

/* Parses the command line, and runs `command` unless it is wrong or asks for help. */
int cli_with_options(int argc, char **argv, const struct cli_syntax *syntax,
                     int (*command)(const struct cli_options *));

/* What --type and --shape say, or NULL. */
const struct haul_array *cli_stated_array(const struct cli_options *options);

#define CLI_RAW_OPTIONS "type", "shape", "fortran-order", "big-endian"

#define CLI_RAW_HELP                                                                               \
    "  --type f32|f64     the type of raw values\n"                                                \
    "  --shape AxBxC      their shape; the last axis varies fastest\n"                             \
    "  --fortran-order    the first axis varies fastest instead\n"                                 \
    "  --big-endian       raw values are big-endian\n"

#define CLI_OUTPUT_HELP                                                                            \
    "  -o, --output OUT   where to write; - is standard output\n"                                  \
    "  -f, --force        replace OUT if it exists\n"

#define CLI_DEVICE_HELP                                                                            \
    "  --device cpu|cuda|opencl\n"                                                                 \
    "                     where to work (default: cpu); cuda:1 is the second CUDA device\n"

#define CLI_COMMON_HELP                                                                            \
    "  --threads N        use N threads (default: one for each CPU)\n"                             \
    "  -h, --help         show this text\n"

#endif
