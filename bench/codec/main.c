/* The codec's benchmark: in process, beside memcpy, zfp and Blosc2. */
#include "parts.h"
#include "support.h"

#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PEERS (WITH_ZFP | WITH_BLOSC2)
#define EXIT_WRONG_CALL 2

static const struct part {
    const char *name, *title;
    void (*run)(const struct plan *, const struct lineup *);
    unsigned entrants;
} parts[] = {
    {"fields", "the nine plain fields", part_fields, PEERS | WITH_TWO_THREADS},
    {"fills", "the three fields with fills, which are not declared", part_fills, PEERS},
    {"large", "fields repeated to 1 GiB, into memory already touched", part_large,
     WITH_BLOSC2 | WITH_TWO_THREADS | WITH_TWO_THREAD_MEMCPY},
    {"small", "flat arrays of 4 KiB", part_small, PEERS},
    {"lossless", "the nine plain fields, bit for bit", part_lossless, PEERS},
    {"messages", "lossless messages of 4 KiB to 1 MiB", part_messages, WITH_BLOSC2},
    {"types", "three fields in every type", part_types, 0},
    {"pointwise", "the nine plain fields, within a pointwise bound", part_pointwise, 0},
    {"targets", "the nine plain fields, with the search for a PSNR or a ratio", part_targets, 0},
};

struct options {
    struct plan plan;
    const char *only_isa;
    unsigned excluded; /* entrants */
};

static void usage(int status)
{
    FILE *file = status == EXIT_SUCCESS ? stdout : stderr;
    fputs("Usage: bench-codec [OPTION...] FOLDER [PART...]\n"
          "FOLDER holds what tools/fields.py writes. Without a PART, all of them run.\n\n"
          "  --isa NAME     only this instruction set\n"
          "  --field NAME   only this field\n"
          "  --bound REL    only this bound or target\n"
          "  --rounds N     take the best of N rounds (default: 5)\n"
          "  --no-peers     leave out zfp and Blosc2\n\nParts:\n",
          file);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        fprintf(file, "  %-14s %s\n", parts[i].name, parts[i].title);
    exit(status);
}

static double parse_positive(const char *text)
{
    char *end;
    double number = strtod(text, &end);
    if (*end || !(number > 0 && number < 1e6))
        errx(EXIT_WRONG_CALL, "'%s' is not a positive number", text);
    return number;
}

static struct options parse_options(int argc, char **argv)
{
    static const struct option table[] = {
        {"isa", required_argument, NULL, 'i'},
        {"field", required_argument, NULL, 'f'},
        {"bound", required_argument, NULL, 'b'},
        {"rounds", required_argument, NULL, 'r'},
        {"no-peers", no_argument, NULL, 'n'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct options options = {.plan.rounds = 5};
    for (int code; (code = getopt_long(argc, argv, "", table, NULL)) != -1;) {
        if (code == 'i')
            options.only_isa = optarg;
        else if (code == 'f')
            options.plan.only_field = optarg;
        else if (code == 'b')
            options.plan.only_bound = parse_positive(optarg);
        else if (code == 'r')
            options.plan.rounds = (unsigned)parse_positive(optarg);
        else if (code == 'n')
            options.excluded = PEERS;
        else
            usage(code == 'h' ? EXIT_SUCCESS : EXIT_WRONG_CALL);
    }
    if (optind == argc)
        usage(EXIT_WRONG_CALL);
    options.plan.folder = argv[optind++];
    return options;
}

static const struct part *find_part(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strcmp(name, parts[i].name) == 0)
            return &parts[i];
    errx(EXIT_WRONG_CALL, "'%s' is not a part; --help lists them", name);
}

static void run_part(const struct part *part, const struct options *options)
{
    printf("\n== %s: %s (measured, best of %u rounds) ==\n", part->name, part->title,
           options->plan.rounds);
    struct lineup lineup = lineup_create(options->only_isa, part->entrants & ~options->excluded);
    part->run(&options->plan, &lineup);
    lineup_destroy(&lineup);
}

int main(int argc, char **argv)
{
    setlinebuf(stdout);
    struct options options = parse_options(argc, argv);
    for (int i = optind; i < argc; i++)
        run_part(find_part(argv[i]), &options);
    for (size_t i = 0; optind == argc && i < COUNT_OF(parts); i++)
        run_part(&parts[i], &options);
    return EXIT_SUCCESS;
}
