/* What the preset `small` promises of values, at the edges of its mappings, and of sizes. */
#include "support/checks.h"
#include "support/relief.h"

#include <float.h>
#include <math.h>

static const struct relief hills = {.level = 280, .height = 20};

static enum haul_type type_of(uint64_t seed)
{
    return seed % 2 ? HAUL_F64 : HAUL_F32;
}

static struct haul_array patch_of(uint64_t seed)
{
    return (struct haul_array)ARRAY(type_of(seed), 30, 70);
}

static struct haul_array field_of(uint64_t seed)
{
    return (struct haul_array)ARRAY(type_of(seed), 6, 90, 130);
}

static int precision_of(uint64_t seed)
{
    return type_of(seed) == HAUL_F32 ? FLT_MANT_DIG : DBL_MANT_DIG;
}

/* From 2^least up to 2^most. */
static double draw_magnitude(struct random *random, int least, int most)
{
    double significand = one_in(random, 4) ? 1 : 1 + random_fraction(random);
    return ldexp(significand, least + (int)random_below(random, (size_t)(most - least)));
}

/* Gives the size of its stream, once that is seen to keep every promise. */
static size_t checked_size(struct haul_codec *codec, const struct specimen *specimen)
{
    struct buffer stream = stream_of(codec, specimen);
    struct buffer decoded = values_of_stream(codec, stream, 0);
    expect_promises_kept(specimen, decoded, specimen->settings.bound);
    buffer_release(decoded);
    buffer_release(stream);
    return stream.size;
}

/* This and the next release the specimen. */
static double ratio_of(struct haul_codec *codec, struct specimen specimen)
{
    double ratio = (double)specimen.values.size / (double)checked_size(codec, &specimen);
    specimen_release(&specimen);
    return ratio;
}

static double gain_over_fast(struct haul_codec *codec, struct specimen specimen)
{
    specimen.settings.preset = HAUL_FAST;
    double fast = (double)specimen.values.size / (double)checked_size(codec, &specimen);
    specimen.settings.preset = HAUL_SMALL;
    return ratio_of(codec, specimen) / fast;
}

static void expect_at_least(double value, double least, size_t turn)
{
    if (!(value >= least))
        fail_msg("turn %zu: %g is less than %g", turn, value, least);
}

/* ---- The bound ---- */

/* Gives a bound, and sets the level and the height. */
typedef double hard_case(uint64_t seed, struct random *random, struct relief *relief);

static void expect_bound_kept(struct haul_codec *codec, hard_case *draw)
{
    for (uint64_t seed = 0; seed < affordable(1200); seed++) {
        struct random random = {seed};
        struct relief relief = {.roughness = draw_magnitude(&random, -16, 0)};
        double bound = draw(seed, &random, &relief);
        relief.level *= one_in(&random, 2) ? -1 : 1;
        struct specimen specimen = relief_specimen(patch_of(seed), relief, bound, seed);
        checked_size(codec, &specimen);
        specimen_release(&specimen);
    }
}

static double few_ulps_far_from_zero(uint64_t seed, struct random *random, struct relief *relief)
{
    relief->level = draw_magnitude(random, -40, 40);
    double bound = ldexp(relief->level, -precision_of(seed));
    bound *= draw_magnitude(random, -1, 7);
    relief->height = bound * draw_magnitude(random, 0, 14);
    return bound;
}

/* Here the fine lattice gives way to the grid, and then heads grow tails. */
static double as_many_steps_as_heads(uint64_t seed, struct random *random, struct relief *relief)
{
    relief->height = draw_magnitude(random, -40, 40);
    relief->level = relief->height * (double)random_below(random, 3);
    return relief->height / draw_magnitude(random, 14, seed % 4 == 1 ? DBL_MANT_DIG : 24);
}

static double subnormal(uint64_t seed, struct random *random, struct relief *relief)
{
    double least = type_of(seed) == HAUL_F32 ? FLT_MIN : DBL_MIN;
    relief->height = least * draw_magnitude(random, -8, 30);
    relief->level = relief->height * (double)random_below(random, 3);
    return relief->height / draw_magnitude(random, 1, 18);
}

static double enormous(uint64_t seed, struct random *random, struct relief *relief)
{
    double most = (type_of(seed) == HAUL_F32 ? FLT_MAX : DBL_MAX) / draw_magnitude(random, 0, 4);
    relief->height = most / draw_magnitude(random, 0, 6);
    relief->level = one_in(random, 2) ? 0 : most - relief->height;
    return relief->height / draw_magnitude(random, 0, 20);
}

static void the_bound_holds_at_a_few_ulps_far_from_zero(void **state)
{
    expect_bound_kept(*state, few_ulps_far_from_zero);
}

static void the_bound_holds_where_heads_run_out(void **state)
{
    expect_bound_kept(*state, as_many_steps_as_heads);
}

static void the_bound_holds_at_the_ends_of_the_type(void **state)
{
    expect_bound_kept(*state, subnormal);
    expect_bound_kept(*state, enormous);
}

/* ---- Ranges and fills ---- */

/* Like a fraction of ice, it rests at both of its limits, where interpolation overshoots. */
static struct specimen draw_clipped(uint64_t seed, double lowest, double highest)
{
    struct random random = {seed};
    struct relief relief = {(lowest + highest) / 2, highest - lowest, .roughness = 0.01};
    struct specimen specimen =
        relief_specimen((struct haul_array)ARRAY(type_of(seed), 40, 150), relief,
                        (highest - lowest) * draw_magnitude(&random, -12, -7), seed);
    for (size_t index = 0; index < specimen_count(&specimen); index++) {
        double value = specimen_value(&specimen, specimen.values.at, index);
        specimen_set(&specimen, index, fmin(fmax(value, lowest), highest));
    }
    return specimen;
}

/* The range is judged as a valid range would be, whether the codec was told of it or not. */
static void decoded_values_stay_within_the_range_of_their_tile(void **state)
{
    for (uint64_t seed = 0; seed < affordable(200); seed++) {
        double lowest = (float)(0.3 * (double)(seed % 7) - 0.6), highest = (float)(lowest + 1.1);
        struct specimen specimen = draw_clipped(seed, lowest, highest);
        if (seed % 3 == 0)
            set_valid_range(&specimen.settings, lowest, highest);
        struct buffer decoded = round_trip(*state, &specimen);
        set_valid_range(&specimen.settings, lowest, highest);
        expect_promises_kept(&specimen, decoded, specimen.settings.bound);
        buffer_release(decoded);
        specimen_release(&specimen);
    }
}

/* Each fill is a value that the field decodes to when it has no fills. */
static void no_value_decodes_to_a_fill_inside_the_range(void **state)
{
    for (uint64_t seed = 0; seed < affordable(200); seed++) {
        struct specimen specimen = relief_specimen(patch_of(seed), hills, 0.05, seed);
        struct haul_settings *settings = &specimen.settings;
        settings->rewritable = seed % 4 < 2;
        struct buffer decoded = round_trip(*state, &specimen);
        for (size_t index = seed; settings->fill_count < HAUL_MAX_FILLS; index += 401)
            settings->fills[settings->fill_count++] = specimen_value(&specimen, decoded.at, index);
        settings->rewritable = seed % 8 == 0;
        checked_size(*state, &specimen);
        buffer_release(decoded);
        specimen_release(&specimen);
    }
}

/* The sea that it covers pays for its mask. */
static void an_undeclared_fill_costs_little(void **state)
{
    const double fills[] = {-999, 1e36, -FLT_MAX, NAN, INFINITY};
    for (size_t turn = 0; turn < 2 * COUNT_OF(fills); turn++) {
        struct relief ocean = {.level = 280, .height = 20, .roughness = 0.002};
        double open = ratio_of(*state, relief_specimen(field_of(turn), ocean, 0.01, turn));
        ocean.land = fills[turn / 2];
        double masked = ratio_of(*state, relief_specimen(field_of(turn), ocean, 0.01, turn));
        expect_at_least(masked / open, 1, turn);
    }
}

/* ---- Rewriting ---- */

static struct specimen draw_rewritable(uint64_t seed)
{
    struct random random = {seed};
    struct relief relief = {.height = 20, .level = 140 * (double)random_below(&random, 3)};
    relief.roughness = draw_magnitude(&random, -16, -4);
    relief.land = one_in(&random, 2) ? 0 : -draw_magnitude(&random, 8, 60);
    double bound = draw_magnitude(&random, 4 - precision_of(seed), 2);
    struct specimen specimen =
        seed % 3 ? relief_specimen(patch_of(seed), relief, bound, seed) : specimen_draw(seed, 4000);
    specimen.settings.preset = HAUL_SMALL;
    specimen.settings.rewritable = true;
    return specimen;
}

static void rewritable_values_are_those_of_fast_and_never_drift(void **state)
{
    for (uint64_t seed = 0; seed < affordable(1500); seed++) {
        struct specimen specimen = draw_rewritable(seed), again = specimen;
        again.values = round_trip(*state, &specimen);
        expect_same(&specimen, "a second trip", again.values, round_trip(*state, &again));
        specimen.settings.preset = HAUL_FAST;
        expect_same(&specimen, "the preset fast", again.values, round_trip(*state, &specimen));
        specimen_release(&again);
        specimen_release(&specimen);
    }
}

/* ---- Sizes ---- */

static void exact_streams_find_the_lattice(void **state)
{
    static const struct {
        struct relief relief;
        double most_bits; /* a value */
    } cases[] = {
        {{.height = 4000, .step = 1}, 1.7},
        {{.level = 280, .height = 20, .step = 0.01}, 1.55},
        {{.height = 20, .step = 0.01, .land = -999}, 1.9},
        {{.level = 280, .height = 20, .step = 0x1p-7, .shifts_planes = true}, 2.15},
        {{.level = 280, .height = 20, .narrow = true}, 4.3},
    };
    for (size_t turn = 0; turn < 2 * COUNT_OF(cases); turn++) {
        double bits = 8 * (double)haul_type_size(type_of(turn));
        struct specimen specimen = relief_specimen(field_of(turn), cases[turn / 2].relief, 0, turn);
        expect_at_least(ratio_of(*state, specimen), bits / cases[turn / 2].most_bits, turn);
    }
}

static void exact_streams_keep_the_sign_of_zero_cheaply(void **state)
{
    for (size_t turn = 0; turn < 4; turn++) {
        struct relief relief = {.height = 4000, .step = turn < 2};
        double plain = ratio_of(*state, relief_specimen(field_of(turn), relief, 0, turn));
        struct specimen specimen = relief_specimen(field_of(turn), relief, 0, turn);
        for (size_t index = 0; index < specimen_count(&specimen); index++)
            if (index % 3 == 0 && specimen_value(&specimen, specimen.values.at, index) == 0)
                specimen_set(&specimen, index, -0.0);
        expect_at_least(ratio_of(*state, specimen) / plain, 0.93, turn);
    }
}

static void small_beats_fast_on_smooth_fields(void **state)
{
    static const struct {
        double bound;
        bool rewritable;
        double least_gains[2]; /* for f32 and f64 */
    } cases[] = {
        {0.1, false, {11, 11}},
        {0.001, false, {5, 2.8}},
        {0.001, true, {2.6, 1.85}},
        {0, false, {2, 1.07}},
    };
    for (size_t turn = 0; turn < 2 * COUNT_OF(cases); turn++) {
        struct specimen specimen = relief_specimen(field_of(turn), hills, cases[turn / 2].bound, 0);
        specimen.settings.rewritable = cases[turn / 2].rewritable;
        expect_at_least(gain_over_fast(*state, specimen), cases[turn / 2].least_gains[turn % 2],
                        turn);
    }
}

/* A sample of such a field meets little but the ground. */
static void a_lone_peak_costs_little(void **state)
{
    for (size_t turn = 0; turn < 4; turn++) {
        const size_t side = 70 + turn;
        struct haul_array array = ARRAY(type_of(turn), side, side, side);
        struct specimen specimen = relief_specimen(array, hills, 0.01, turn);
        for (size_t index = 0; index < specimen_count(&specimen); index++) {
            size_t plane = index / side / side, row = index / side % side;
            double distance =
                hypot(hypot((double)plane - 30, (double)row - 40), (double)(index % side) - 35);
            specimen_set(&specimen, index, exp(-distance * distance / 20));
        }
        expect_at_least(gain_over_fast(*state, specimen), 3, turn);
    }
}

static void a_fill_inside_the_range_costs_little(void **state)
{
    const struct relief sea = {.height = 20};
    for (size_t turn = 0; turn < 2; turn++) {
        struct specimen specimen = relief_specimen(field_of(turn), sea, 0.01, turn);
        double plain = ratio_of(*state, relief_specimen(field_of(turn), sea, 0.01, turn));
        specimen.settings.fills[specimen.settings.fill_count++] = 0.123;
        expect_at_least(ratio_of(*state, specimen) / plain, 0.9, turn);
    }
}

static void a_bound_finer_than_the_lattice_costs_no_more_than_none(void **state)
{
    const struct relief terraces = {.height = 4000, .step = 1};
    for (size_t turn = 0; turn < 2; turn++) {
        double exact = ratio_of(*state, relief_specimen(field_of(turn), terraces, 0, turn));
        double bounded = ratio_of(*state, relief_specimen(field_of(turn), terraces, 0.01, turn));
        expect_at_least(bounded / exact, 0.99, turn);
    }
}

static void small_is_never_much_worse_than_fast(void **state)
{
    const enum texture textures[] = {CONSTANT, NOISE, RUNS, REPEATS, INTERLEAVED, SITES, BITS};
    for (size_t turn = 0; turn < 4 * COUNT_OF(textures); turn++) {
        struct haul_array array = ARRAY(type_of(turn), 24000, 3);
        struct specimen specimen =
            specimen_make(array, textures[turn / 4], turn % 4 < 2 ? 0 : 0.01);
        expect_at_least(gain_over_fast(*state, specimen), 0.99, turn);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bound_holds_at_a_few_ulps_far_from_zero),
        cmocka_unit_test(the_bound_holds_where_heads_run_out),
        cmocka_unit_test(the_bound_holds_at_the_ends_of_the_type),
        cmocka_unit_test(decoded_values_stay_within_the_range_of_their_tile),
        cmocka_unit_test(no_value_decodes_to_a_fill_inside_the_range),
        cmocka_unit_test(an_undeclared_fill_costs_little),
        cmocka_unit_test(rewritable_values_are_those_of_fast_and_never_drift),
        cmocka_unit_test(exact_streams_find_the_lattice),
        cmocka_unit_test(exact_streams_keep_the_sign_of_zero_cheaply),
        cmocka_unit_test(small_beats_fast_on_smooth_fields),
        cmocka_unit_test(a_lone_peak_costs_little),
        cmocka_unit_test(a_fill_inside_the_range_costs_little),
        cmocka_unit_test(a_bound_finer_than_the_lattice_costs_no_more_than_none),
        cmocka_unit_test(small_is_never_much_worse_than_fast),
    };
    return run_with_codec(tests);
}
