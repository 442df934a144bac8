#include "cli/options.h"

#include "cli/messages.h"
#include "terms/kinds.h"
#include "terms/names.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <string.h>

#define MAX_THREADS 1024

enum option_code {
    OPTION_FORCE = 'f',
    OPTION_HELP = 'h',
    OPTION_OUTPUT = 'o',
    OPTION_MODE = 256, /* plus the mode */
    OPTION_BIG_ENDIAN = OPTION_MODE + MODE_COUNT,
    OPTION_DEVICE,
    OPTION_FILL,
    OPTION_FORMAT,
    OPTION_FORTRAN_ORDER,
    OPTION_HEADER_ONLY,
    OPTION_JSON,
    OPTION_PLOT,
    OPTION_PRESET,
    OPTION_REGION,
    OPTION_REWRITABLE,
    OPTION_SHAPE,
    OPTION_THREADS,
    OPTION_TILE,
    OPTION_TYPE,
    OPTION_VAR,
};

static const struct option known_options[] = {
    {"abs", required_argument, NULL, OPTION_MODE + HAUL_ABSOLUTE},
    {"big-endian", no_argument, NULL, OPTION_BIG_ENDIAN},
    {"device", required_argument, NULL, OPTION_DEVICE},
    {"fill", required_argument, NULL, OPTION_FILL},
    {"force", no_argument, NULL, OPTION_FORCE},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"fortran-order", no_argument, NULL, OPTION_FORTRAN_ORDER},
    {"header-only", no_argument, NULL, OPTION_HEADER_ONLY},
    {"help", no_argument, NULL, OPTION_HELP},
    {"json", no_argument, NULL, OPTION_JSON},
    {"lossless", no_argument, NULL, OPTION_MODE + HAUL_LOSSLESS},
    {"output", required_argument, NULL, OPTION_OUTPUT},
    {"plot", required_argument, NULL, OPTION_PLOT},
    {"pointwise", required_argument, NULL, OPTION_MODE + HAUL_POINTWISE},
    {"preset", required_argument, NULL, OPTION_PRESET},
    {"psnr", required_argument, NULL, OPTION_MODE + HAUL_PSNR},
    {"ratio", required_argument, NULL, OPTION_MODE + HAUL_RATIO},
    {"region", required_argument, NULL, OPTION_REGION},
    {"rel", required_argument, NULL, OPTION_MODE + HAUL_RELATIVE},
    {"rewritable", no_argument, NULL, OPTION_REWRITABLE},
    {"shape", required_argument, NULL, OPTION_SHAPE},
    {"threads", required_argument, NULL, OPTION_THREADS},
    {"tile", required_argument, NULL, OPTION_TILE},
    {"type", required_argument, NULL, OPTION_TYPE},
    {"var", required_argument, NULL, OPTION_VAR},
};

#define OPTION_COUNT (sizeof known_options / sizeof *known_options)

/* ---- Values. Each function returns an exit status. ---- */

static int parse_number(const char *option, const char *text, double *number)
{
    char *end;
    *number = strtod(text, &end);
    if (end == text || *end)
        return cli_wrong_call("--%s needs a number such as 1e-3, not '%s'", option, text);
    return EXIT_SUCCESS;
}

/* Reads digits at `*text` and moves past them. strtoull alone would also take signs and spaces. */
static bool scan_count(const char **text, uint64_t *count)
{
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    errno = 0;
    *count = strtoull(*text, &end, 10);
    *text = end;
    return errno == 0;
}

static int parse_threads(const char *text, unsigned *threads)
{
    const char *next = text;
    uint64_t count;
    if (!scan_count(&next, &count) || *next || count > MAX_THREADS)
        return cli_wrong_call("--threads needs a whole number up to %d, not '%s'", MAX_THREADS,
                              text);
    *threads = (unsigned)count;
    return EXIT_SUCCESS;
}

/* Reads `word` at `*text` and moves past it. */
static bool scan_word(const char **text, const char *word)
{
    if (strncmp(*text, word, strlen(word)) != 0)
        return false;
    *text += strlen(word);
    return true;
}

static int parse_device(const char *text, struct cli_device *device)
{
    *device = (struct cli_device){0};
    if (strcmp(text, "cpu") == 0)
        return EXIT_SUCCESS;
    const char *next = text;
    if (scan_word(&next, "cuda"))
        device->backend = HAUL_CUDA;
    else if (scan_word(&next, "opencl"))
        device->backend = HAUL_OPENCL;
    uint64_t number = 0;
    if (!device->backend || (scan_word(&next, ":") && !scan_count(&next, &number)) || *next ||
        number > INT_MAX)
        return cli_wrong_call("--device is cpu, cuda, opencl, cuda:N or opencl:N, not '%s'", text);
    device->number = (unsigned)number;
    return EXIT_SUCCESS;
}

/* Reads AxBxC. Returns the number of extents, or 0 if there are too many or the text is wrong. */
static unsigned scan_extents(const char *text, unsigned limit, uint64_t *extents)
{
    for (unsigned count = 0; count < limit && scan_count(&text, &extents[count++]);) {
        if (*text == '\0')
            return count;
        if (*text++ != 'x')
            break;
    }
    return 0;
}

static int parse_shape(const char *text, struct haul_array *array)
{
    array->rank = scan_extents(text, HAUL_MAX_RANK, array->shape);
    if (array->rank > 0)
        return EXIT_SUCCESS;
    return cli_wrong_call("--shape needs up to %d extents, as in 32x48x64, not '%s'", HAUL_MAX_RANK,
                          text);
}

/* Planes, or planes and rows, may be left out. */
static int parse_tile(const char *text, uint64_t tile[3])
{
    uint64_t given[3];
    unsigned missing = 3 - scan_extents(text, 3, given);
    for (unsigned axis = 0; axis < 3; axis++)
        tile[axis] = axis < missing ? 1 : given[axis - missing];
    if (missing < 3 && tile[0] && tile[1] && tile[2])
        return EXIT_SUCCESS;
    return cli_wrong_call("--tile needs up to 3 positive extents, as in 16x64x64, not '%s'", text);
}

/* Reads a number, if there is one that fits, and moves past it. */
static bool scan_place(const char **text, int64_t *place)
{
    char *end;
    errno = 0;
    int64_t number = strtoll(*text, &end, 10);
    if (end == *text || errno != 0)
        return false;
    *text = end;
    *place = number;
    return true;
}

static int parse_region(const char *text, struct haul_slices *region)
{
    const char *next = text;
    for (region->count = 0; region->count < HAUL_MAX_RANK;) {
        struct haul_slice *slice = &region->of_axes[region->count++];
        *slice = (struct haul_slice){.stop = INT64_MAX};
        next += strspn(next, " ");
        slice->is_index = scan_place(&next, &slice->start) && *next != ':';
        if (!slice->is_index && *next++ != ':')
            break;
        if (!slice->is_index)
            scan_place(&next, &slice->stop);
        if (*next == '\0')
            return EXIT_SUCCESS;
        if (*next++ != ',')
            break;
    }
    return cli_wrong_call(
        "--region needs a place or a range for each axis, as in 7,10:20,:, not '%s'", text);
}

static int parse_type(const char *text, enum haul_type *type)
{
    *type = type_of_name(text);
    return *type ? EXIT_SUCCESS : cli_wrong_call("--type is one of " CLI_TYPES ", not '%s'", text);
}

static int parse_format(const char *text, enum haul_format *format)
{
    bool raw = strcmp(text, "raw") == 0;
    if (!raw && strcmp(text, "npy") != 0)
        return cli_wrong_call("--format is npy or raw, not '%s'", text);
    *format = raw ? HAUL_FORMAT_RAW : HAUL_FORMAT_NPY;
    return EXIT_SUCCESS;
}

static int parse_preset(const char *text, enum haul_preset *preset)
{
    if (find_preset(text, preset))
        return EXIT_SUCCESS;
    return cli_wrong_call("--preset is fast or small, not '%s'", text);
}

static int parse_fill(const char *text, struct haul_settings *settings)
{
    if (settings->fill_count == HAUL_MAX_FILLS)
        return cli_wrong_call("--fill may be given at most %d times", HAUL_MAX_FILLS);
    return parse_number("fill", text, &settings->fills[settings->fill_count++]);
}

static int parse_mode(enum haul_mode mode, const char *text, struct cli_options *options)
{
    if (options->bound_count == CLI_MAX_BOUNDS)
        return cli_wrong_call("there are more than %d bounds", CLI_MAX_BOUNDS);
    struct cli_bound *bound = &options->bounds[options->bound_count++];
    int status =
        mode == HAUL_LOSSLESS ? EXIT_SUCCESS : parse_number(mode_name(mode), text, &bound->value);
    options->settings.mode = bound->mode = mode;
    options->settings.bound = bound->value;
    return status;
}

/* NAME, or NAME:BOUND. A name may hold colons too, so only a known ending is taken for a bound. */
static int parse_choice(char *text, struct haul_choice *choice)
{
    *choice = (struct haul_choice){.name = text};
    char *colon = strrchr(text, ':');
    for (enum haul_mode mode = HAUL_LOSSLESS; colon && (int)mode < MODE_COUNT; mode++) {
        const char *next = colon + 1;
        if (!scan_word(&next, mode_name(mode)) || *next != (mode == HAUL_LOSSLESS ? '\0' : '='))
            continue;
        choice->has_bound = true;
        choice->mode = mode;
        *colon = '\0';
        return mode == HAUL_LOSSLESS ? EXIT_SUCCESS : parse_number("var", next + 1, &choice->bound);
    }
    return EXIT_SUCCESS;
}

static int turn_on(bool *flag)
{
    *flag = true;
    return EXIT_SUCCESS;
}

/* ---- The command line ---- */

static int take_option(int code, char *value, struct cli_options *options)
{
    if (code >= OPTION_MODE && code < OPTION_MODE + MODE_COUNT)
        return parse_mode(code - OPTION_MODE, value, options);
    switch (code) {
    case OPTION_REWRITABLE:
        return turn_on(&options->settings.rewritable);
    case OPTION_TILE:
        return parse_tile(value, options->settings.tile_shape);
    case OPTION_PRESET:
        options->has_preset = true;
        return parse_preset(value, &options->settings.preset);
    case OPTION_FILL:
        return parse_fill(value, &options->settings);
    case OPTION_TYPE:
        return parse_type(value, &options->raw.type);
    case OPTION_SHAPE:
        options->has_shape = true;
        return parse_shape(value, &options->raw);
    case OPTION_FORTRAN_ORDER:
        return turn_on(&options->raw.fortran_order);
    case OPTION_BIG_ENDIAN:
        return turn_on(&options->raw.big_endian);
    case OPTION_FORMAT:
        options->has_format = true;
        return parse_format(value, &options->format);
    case OPTION_REGION:
        return parse_region(value, &options->region);
    case OPTION_VAR:
        return parse_choice(value, &options->choices[options->choice_count++]);
    case OPTION_OUTPUT:
    case OPTION_PLOT:
        options->output = value;
        return EXIT_SUCCESS;
    case OPTION_FORCE:
        return turn_on(&options->force);
    case OPTION_JSON:
        return turn_on(&options->json);
    case OPTION_HEADER_ONLY:
        return turn_on(&options->header_only);
    case OPTION_THREADS:
        return parse_threads(value, &options->threads);
    case OPTION_DEVICE:
        return parse_device(value, &options->device);
    default:
        return cli_wrong_option();
    }
}

static bool takes(const struct cli_syntax *syntax, const char *name)
{
    for (const char *const *option = syntax->options; *option; option++)
        if (strcmp(*option, name) == 0)
            return true;
    return strcmp(name, "help") == 0;
}

static int take_inputs(int count, char **paths, const struct cli_syntax *syntax,
                       struct cli_options *options)
{
    if (count < syntax->input_count)
        return cli_wrong_call("name %s", syntax->input_count == 1 ? "the input" : "two inputs");
    if (count > syntax->input_count)
        return cli_wrong_call("'%s' is one input too many", paths[syntax->input_count]);
    for (int i = 0; i < count; i++)
        options->inputs[i] = paths[i];
    return EXIT_SUCCESS;
}

static int check_together(const struct cli_syntax *syntax, const struct cli_options *options)
{
    const struct haul_array *raw = &options->raw;
    if (takes(syntax, "output") && (!options->output || !*options->output))
        return cli_wrong_call("name the output with -o");
    bool describes_raw = raw->type || options->has_shape || raw->fortran_order || raw->big_endian;
    if (describes_raw && !(raw->type && options->has_shape))
        return cli_wrong_call("raw values need both --type and --shape");
    return EXIT_SUCCESS;
}

static int parse_and_run(int argc, char **argv, const struct cli_syntax *syntax,
                         struct cli_options options, int (*command)(const struct cli_options *))
{
    struct option table[OPTION_COUNT + 1] = {{0}};
    for (size_t i = 0, count = 0; i < OPTION_COUNT; i++)
        if (takes(syntax, known_options[i].name))
            table[count++] = known_options[i];
    const char *letters = takes(syntax, "output") ? "hfo:" : takes(syntax, "force") ? "hf" : "h";

    int code, status = EXIT_SUCCESS;
    while (status == EXIT_SUCCESS && (code = getopt_long(argc, argv, letters, table, NULL)) != -1) {
        if (code == OPTION_HELP)
            return cli_help(syntax->help);
        status = take_option(code, optarg, &options);
    }
    if (status == EXIT_SUCCESS)
        status = take_inputs(argc - optind, argv + optind, syntax, &options);
    if (status == EXIT_SUCCESS)
        status = check_together(syntax, &options);
    return status == EXIT_SUCCESS ? command(&options) : status;
}

int cli_with_options(int argc, char **argv, const struct cli_syntax *syntax,
                     int (*command)(const struct cli_options *))
{
    struct cli_options options = {.choices = calloc((size_t)argc, sizeof *options.choices)};
    int status = options.choices ? parse_and_run(argc, argv, syntax, options, command)
                                 : cli_failure("out of memory");
    free(options.choices);
    return status;
}

const struct haul_array *cli_stated_array(const struct cli_options *options)
{
    return options->has_shape ? &options->raw : NULL;
}
