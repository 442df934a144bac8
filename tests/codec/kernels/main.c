/* Checks every kernel of every instruction set that this CPU has against the portable one.
 *
 *     codec-kernels [--bench] [NAME]
 *
 * NAME selects the kernels whose names hold it. --bench times them instead, on one tile. */
#include "trial.h"

#include "support/checks.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    SEEDS = 160,
    MAX_CHECKS = 96,
    BENCH_ROUNDS = 200,
};

static struct trial reference, candidate;

static void prepare(struct trial *trial, const struct check *check, uint64_t seed, bool typical)
{
    *trial = (struct trial){
        .random = {seed}, .typical = typical, .size = check->size, .work = trial->work};
    bool full = typical || seed % 64 == 0;
    trial->count = full ? MAX_TILE_LENGTH : random_length(&trial->random, MAX_TILE_LENGTH / 8);
    check->prepare(trial);
}

static void call(struct trial *trial, const struct check *check, enum haul_isa isa)
{
    trial->output_count = 0;
    check->call(haul_kernels(isa), trial);
}

static bool outcomes_agree(void)
{
    bool agree =
        reference.result == candidate.result && reference.output_count == candidate.output_count;
    for (size_t index = 0; agree && index < reference.output_count; index++)
        agree = buffer_equal(reference.outputs[index], candidate.outputs[index]);
    return agree;
}

/* The portable kernel is a candidate too. The two workspaces have different histories, so that
 * shows whether it depends on what lies beyond its input. */
static void check_kernel(void **state)
{
    const struct check *check = *state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        prepare(&reference, check, seed, false);
        call(&reference, check, HAUL_ISA_PORTABLE);
        for (enum haul_isa isa = 0; isa < HAUL_ISA_COUNT; isa++) {
            if (!haul_isa_available(isa))
                continue;
            prepare(&candidate, check, seed, false);
            call(&candidate, check, isa);
            if (!outcomes_agree())
                fail_msg("%s differs at seed %" PRIu64, haul_isa_name(isa), seed);
        }
        prepare(&candidate, check, ~seed, false);
    }
}

static double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static double best_time(const struct check *check, enum haul_isa isa)
{
    double best = INFINITY;
    prepare(&candidate, check, 0, true);
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        double start = nanoseconds();
        call(&candidate, check, isa);
        best = fmin(best, nanoseconds() - start);
    }
    return best;
}

static void print_times(const struct CMUnitTest *tests, size_t count)
{
    printf("%-24s", "ns a call");
    for (enum haul_isa isa = 0; isa < HAUL_ISA_COUNT; isa++)
        if (haul_isa_available(isa))
            printf("%13s", haul_isa_name(isa));
    for (size_t index = 0; index < count; index++) {
        printf("\n%-24s", tests[index].name);
        for (enum haul_isa isa = 0; isa < HAUL_ISA_COUNT; isa++)
            if (haul_isa_available(isa))
                printf("%13.0f", best_time(tests[index].initial_state, isa));
    }
    printf("\n");
}

static size_t select_checks(const char *name, struct CMUnitTest tests[MAX_CHECKS])
{
    const struct check *const lists[] = {value_checks, carrier_checks, word_checks, mapping_checks,
                                         pass_checks};
    size_t count = 0;
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (const struct check *check = lists[list]; check->name; check++)
            if (strstr(check->name, name))
                tests[count++] = (struct CMUnitTest){
                    .name = check->name, .test_func = check_kernel, .initial_state = (void *)check};
    return count;
}

static void every_kernel_has_a_check(void **state)
{
    (void)state;
    struct CMUnitTest tests[MAX_CHECKS];
    assert_int_equal(select_checks("", tests), sizeof(struct kernels) / sizeof(void (*)(void)));
}

int main(int argc, char **argv)
{
    bool bench = argc > 1 && strcmp(argv[1], "--bench") == 0;
    struct CMUnitTest tests[MAX_CHECKS + 1];
    size_t count = select_checks(argc > 1 + bench ? argv[1 + bench] : "", tests);
    if (count == 0) {
        fprintf(stderr, "usage: %s [--bench] [PART OF A KERNEL'S NAME]\n", argv[0]);
        return 2;
    }
    const struct workspace_needs needs = {MAX_TILE_LENGTH, true, true};
    if (!haul_workspace_allocate(&reference.work, &haul_kernels_portable, needs) ||
        !haul_workspace_allocate(&candidate.work, &haul_kernels_portable, needs))
        abort();
    tests[count] = (struct CMUnitTest)cmocka_unit_test(every_kernel_has_a_check);
    int failures = 0;
    if (bench)
        print_times(tests, count);
    else
        failures = _cmocka_run_group_tests("kernels", tests, count + 1, NULL, NULL);
    haul_workspace_release(&candidate.work);
    haul_workspace_release(&reference.work);
    return failures;
}
