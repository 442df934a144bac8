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

#define CLI_MAX_BOUNDS 32

struct cli_bound {
    enum haul_mode mode;
    double value;
};

struct cli_options {
    const char *inputs[2];
    const char *output; /* of -o or --plot */
    bool force, json, header_only;
    unsigned threads;
    struct cli_device device;
    struct cli_bound bounds[CLI_MAX_BOUNDS]; /* of --abs, --lossless and the like */
    unsigned bound_count;
    bool has_preset;
    struct haul_settings settings; /* with the last of the bounds */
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

#define CLI_SETTINGS_OPTIONS                                                                       \
    "abs", "rel", "pointwise", "psnr", "ratio", "lossless", "fill", "preset", "rewritable", "tile"

#define CLI_SETTINGS_HELP                                                                          \
    "  --abs E            keep every value within E\n"                                             \
    "  --rel E            within E times the range of the finite values, less fills\n"             \
    "  --pointwise E      within E times its own size; zeros and signs are exact\n"                \
    "  --psnr DB          find a bound that gives this peak signal-to-noise ratio\n"               \
    "  --ratio R          find a bound that makes the data R times smaller\n"                      \
    "  --lossless         keep every bit\n"                                                        \
    "  --fill V           V marks missing data and comes back exactly; may be repeated\n"          \
    "  --preset fast|small\n"                                                                      \
    "                     favour speed or ratio\n"                                                 \
    "  --rewritable       let decoded values be compressed again with no further error;\n"         \
    "                     fast always does, and it costs small some of its ratio\n"                \
    "  --tile PxRxC       the planes, rows and columns that are stored and read together\n"

#define CLI_TYPES "f16|bf16|f32|f64|c64|c128|i8|u8|i16|u16|i32|u32|i64|u64"

#define CLI_RAW_OPTIONS "type", "shape", "fortran-order", "big-endian"

#define CLI_RAW_HELP                                                                               \
    "  --type " CLI_TYPES "\n"                                                                     \
    "                     the type of raw values\n"                                                \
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
