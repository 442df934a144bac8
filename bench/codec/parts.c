#include "parts.h"

#include "retype.h"
#include "score.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define LARGE_SIZE ((size_t)1 << 30)
#define SMALL_SIZE ((size_t)4 << 10)
#define TWO_THREAD_GAIN 1.7
#define SMALL_COUNT 32
#define LARGEST_MESSAGE ((size_t)1 << 20)

/* Each list ends with an empty entry. tools/fields.py writes the files. */
static const struct field plain_fields[] = {
    {"echam_rh", 0}, {"echam_t", 0}, {"etopo5", 0}, {"fice", 0},     {"lj_v", 0},
    {"lj_x", 0},     {"meep_ez", 0}, {"navy_u", 0}, {"trinidad", 0}, {0}};
static const struct field fill_fields[] = {
    {"levitus_s", -1e10}, {"ocean_t", -1e34}, {"pop_u", 9.96921e36}, {0}};
static const struct field large_fields[] = {{"etopo5", 0}, {"meep_ez", 0}, {0}};
static const struct field typed_fields[] = {{"echam_t", 0}, {"navy_u", 0}, {"trinidad", 0}, {0}};
static const struct field positions[] = {{"lj_x", 0}, {0}};

struct bounds {
    size_t count;
    double given[3];
    enum haul_mode mode; /* a relative bound is made absolute before the race */
};

static const struct bounds three_bounds = {3, {1e-2, 1e-3, 1e-4}, HAUL_RELATIVE};
static const struct bounds middle_bound = {1, {1e-3}, HAUL_RELATIVE};
static const struct bounds no_bound = {1, {0}, HAUL_LOSSLESS};

/* A set of races: each field, made into a sample of some size, at each bound. */
struct series {
    const struct field *fields;
    struct bounds bounds;
    void (*reshape)(struct sample *sample, size_t size); /* may be NULL */
    size_t size;
    bool quiet; /* no row for each race */
};

static void race_field(const struct plan *plan, const struct lineup *lineup,
                       const struct series *series, const struct field *field, struct score *score)
{
    struct bounds bounds = series->bounds;
    if (plan->only_bound > 0 && bounds.mode != HAUL_LOSSLESS)
        bounds = (struct bounds){1, {plan->only_bound}, bounds.mode};
    struct sample sample = sample_load(plan->folder, field);
    if (!series->quiet && score->races == 0)
        print_columns(lineup->contenders[LEADING_LANE].name);
    if (series->reshape)
        series->reshape(&sample, series->size);
    for (size_t i = 0; i < bounds.count; i++) {
        struct result results[MAX_CONTENDERS];
        bool relative = bounds.mode == HAUL_RELATIVE;
        sample.mode = relative ? HAUL_ABSOLUTE : bounds.mode;
        sample.bound = bounds.given[i] * (relative ? sample.range : 1);
        race(lineup, &sample, plan->rounds, results);
        score_add(score, lineup, results);
        char label[64];
        snprintf(label, sizeof label, "%-10s %s  %g", field->name,
                 haul_type_name(sample.array.type), bounds.given[i]);
        if (!series->quiet)
            print_result(label, results[LEADING_LANE], memcpy_speed(results[MEMCPY_LANE]));
    }
    sample_free(&sample);
}

static struct score score_series(const struct plan *plan, const struct lineup *lineup,
                                 struct series series)
{
    struct score score = {0};
    for (const struct field *field = series.fields; field->name; field++)
        if (!plan->only_field || strcmp(plan->only_field, field->name) == 0)
            race_field(plan, lineup, &series, field, &score);
    return score;
}

/* Prints the tables. Returns false if the plan leaves nothing to race. */
static bool run_series(const struct plan *plan, const struct lineup *lineup, struct series series,
                       struct score *score)
{
    *score = score_series(plan, lineup, series);
    if (score->races > 0)
        score_print(score, lineup);
    else
        printf("This has no field named %s.\n", plan->only_field);
    return score->races > 0;
}

/* ---- Targets ---- */

/* Speeds as fractions of memcpy's. */
struct speed_target {
    const char *isa_prefix;
    double compress, decompress;
};

static void print_speed_targets(const struct score *score, const struct lineup *lineup,
                                struct speed_target target)
{
    double yardstick = memcpy_speed(score_mean(score, MEMCPY_LANE));
    for (size_t lane = 0; lane < lineup->count; lane++) {
        const struct contender *contender = &lineup->contenders[lane];
        if (!contender->isa || contender->threads != 1 ||
            strncmp(contender->isa, target.isa_prefix, strlen(target.isa_prefix)) != 0)
            continue;
        char what[64];
        snprintf(what, sizeof what, "%s, compression / memcpy", contender->isa);
        print_target(what, score_mean(score, lane).compress / yardstick, false, target.compress);
        snprintf(what, sizeof what, "%s, decompression / memcpy", contender->isa);
        print_target(what, score_mean(score, lane).decompress / yardstick, false,
                     target.decompress);
    }
}

static void print_thread_targets(const struct score *score, const struct lineup *lineup,
                                 double target)
{
    struct result one = score_mean(score, LEADING_LANE), two = score_mean(score, lineup->count - 1);
    print_target("compression, 2 threads / 1", two.compress / one.compress, false, target);
    print_target("decompression, 2 threads / 1", two.decompress / one.decompress, false, target);
}

/* ---- Parts ---- */

void part_fields(const struct plan *plan, const struct lineup *lineup)
{
    struct score score;
    struct series series = {.fields = plain_fields, .bounds = three_bounds};
    if (!run_series(plan, lineup, series, &score))
        return;
    print_target("ratio", score_mean(&score, LEADING_LANE).ratio, false, 8.8);
    print_speed_targets(&score, lineup, (struct speed_target){"avx512", 0.5, 0.35});
    print_speed_targets(&score, lineup, (struct speed_target){"avx2", 0.25, 0.15});
    print_thread_targets(&score, lineup, TWO_THREAD_GAIN);
}

void part_fills(const struct plan *plan, const struct lineup *lineup)
{
    struct score score;
    struct series series = {.fields = fill_fields, .bounds = three_bounds};
    if (run_series(plan, lineup, series, &score))
        print_target("ratio", score_mean(&score, LEADING_LANE).ratio, false, 9.0);
}

void part_large(const struct plan *plan, const struct lineup *lineup)
{
    struct score score;
    struct series series = {large_fields, middle_bound, sample_repeat, LARGE_SIZE, false};
    if (!run_series(plan, lineup, series, &score))
        return;
    print_speed_targets(&score, lineup, (struct speed_target){"avx512", 1.0, 0.7});
    print_speed_targets(&score, lineup, (struct speed_target){"avx2", 0.5, 0.35});
    double memcpy_gain = memcpy_speed(score_mean(&score, lineup->count - 2)) /
                         memcpy_speed(score_mean(&score, MEMCPY_LANE));
    if (memcpy_gain < TWO_THREAD_GAIN)
        printf("Memory bandwidth holds memcpy to %.2fx on 2 threads, so that is the target, not "
               "%gx.\n",
               memcpy_gain, TWO_THREAD_GAIN);
    print_thread_targets(&score, lineup, fmin(memcpy_gain, TWO_THREAD_GAIN));
}

static void cut_arrays(struct sample *sample, size_t size)
{
    sample_cut(sample, size, SMALL_COUNT);
}

void part_small(const struct plan *plan, const struct lineup *lineup)
{
    struct score score;
    struct series series = {plain_fields, middle_bound, cut_arrays, SMALL_SIZE, false};
    if (!run_series(plan, lineup, series, &score))
        return;
    struct result mean = score_mean(&score, LEADING_LANE);
    print_target("microseconds to compress", SMALL_SIZE / mean.compress / 1e3, true, 1);
    print_target("microseconds to decompress", SMALL_SIZE / mean.decompress / 1e3, true, 1);
}

void part_lossless(const struct plan *plan, const struct lineup *lineup)
{
    struct score score;
    run_series(plan, lineup, (struct series){.fields = plain_fields, .bounds = no_bound}, &score);
}

static void cut_messages(struct sample *sample, size_t size)
{
    sample_cut(sample, size, LARGEST_MESSAGE / size);
    sample->is_message = true;
}

static void cut_xyz_messages(struct sample *sample, size_t size)
{
    sample_interleave(sample, 3);
    cut_messages(sample, size);
}

void part_messages(const struct plan *plan, const struct lineup *lineup)
{
    struct score score;
    for (size_t size = SMALL_SIZE; size <= LARGEST_MESSAGE; size *= 16) {
        printf("\n%zu KiB, cut from the plain fields\n", size >> 10);
        run_series(plan, lineup, (struct series){plain_fields, no_bound, cut_messages, size, true},
                   &score);
        printf("\n%zu KiB, positions of atoms as x, y, z\n", size >> 10);
        run_series(plan, lineup, (struct series){positions, no_bound, cut_xyz_messages, size, true},
                   &score);
    }
}

static void retype(struct sample *sample, size_t type)
{
    sample_retype(sample, (enum haul_type)type);
}

/* Speeds are in values, so that types of different sizes can be compared. */
static void print_in_values(const struct plan *plan, const struct lineup *lineup,
                            enum haul_type type, struct bounds bounds)
{
    struct series series = {typed_fields, bounds, retype, type, true};
    struct score score = score_series(plan, lineup, series);
    struct result mean = score_mean(&score, LEADING_LANE);
    double size = (double)haul_type_size(type);
    printf(" %14.2f %8.2f %10.2f", 8 * size / mean.ratio, mean.compress / size,
           mean.decompress / size);
}

void part_types(const struct plan *plan, const struct lineup *lineup)
{
    struct lineup leaders = *lineup;
    leaders.count = LEADING_LANE + 1;
    printf("\n%s; geometric means, with speeds in values a nanosecond\n%40s %34s\n%-5s",
           lineup->contenders[LEADING_LANE].name, "within a relative bound", "lossless", "");
    for (int half = 0; half < 2; half++)
        printf(" %14s %8s %10s", "bits a value", "compress", "decompress");
    for (enum haul_type type = HAUL_F32; haul_type_name(type); type++) {
        printf("\n%-5s", haul_type_name(type));
        print_in_values(plan, &leaders, type, middle_bound);
        print_in_values(plan, &leaders, type, no_bound);
    }
    putchar('\n');
}

void part_pointwise(const struct plan *plan, const struct lineup *lineup)
{
    struct score score;
    struct series series = {.fields = plain_fields, .bounds = three_bounds};
    series.bounds.mode = HAUL_POINTWISE;
    run_series(plan, lineup, series, &score);
}

void part_targets(const struct plan *plan, const struct lineup *lineup)
{
    const struct bounds targets[] = {{1, {60}, HAUL_PSNR}, {1, {10}, HAUL_RATIO}};
    struct score score;
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        printf("\nA target %s\n", targets[i].mode == HAUL_PSNR ? "PSNR, in dB" : "ratio");
        run_series(plan, lineup, (struct series){.fields = plain_fields, .bounds = targets[i]},
                   &score);
    }
}
