/* What random arrays would not show of the types and the pointwise bound: that every number of a
 * short type keeps its promises, and that the streams are small. */
#include "support/checks.h"

#include "base/bytes.h"

#include <math.h>

static struct specimen blank(struct haul_array array, struct haul_settings settings)
{
    size_t size = 0;
    assert_ok(haul_array_size(&array, &size, NULL));
    return (struct specimen){array, settings, buffer_make(size, 0), 0};
}

static void set_bits(const struct specimen *specimen, size_t index, uint64_t bits)
{
    size_t size = number_size(specimen->array.type);
    put_integer(specimen->values.at + index * size, bits, size);
}

/* Checks every promise, releases the specimen, and gives the bits that a value took. */
static double checked_bits(struct haul_codec *codec, struct specimen specimen)
{
    struct buffer stream = stream_of(codec, &specimen);
    struct specimen again = specimen;
    again.values = values_of_stream(codec, stream, 0);
    expect_promises_kept(&specimen, again.values, specimen.settings.bound);
    if (specimen.settings.preset == HAUL_FAST)
        expect_same(&specimen, "a second pass", again.values, round_trip(codec, &again));
    double bits = 8 * (double)stream.size / (double)specimen_count(&specimen);
    buffer_release(stream);
    specimen_release(&again);
    specimen_release(&specimen);
    return bits;
}

static void every_number_of_16_bits_keeps_its_bound(void **state)
{
    const enum haul_type types[] = {HAUL_F16, HAUL_BF16, HAUL_I16, HAUL_U16};
    const double bounds[] = {0, 1e-40, 1e-7, 0x1p-8, 0.01, 0.5, 1, 7.5, 3e4, 1e38};
    for (size_t turn = 0; turn < 2 * COUNT_OF(types) * COUNT_OF(bounds); turn++) {
        struct haul_array array = ARRAY(types[turn / 2 % COUNT_OF(types)], 1 << 16);
        struct haul_settings settings = {.mode = turn % 2 ? HAUL_POINTWISE : HAUL_ABSOLUTE,
                                         .bound = bounds[turn / 2 / COUNT_OF(types)]};
        struct specimen specimen = blank(array, settings);
        for (size_t bits = 0; bits < 1 << 16; bits++)
            set_bits(&specimen, bits, bits);
        checked_bits(*state, specimen);
    }
}

/* Around the bounds at which a logarithm changes its type, and at which it gives way to exactness,
 * rounding takes the largest share. It grows with the exponent, so these are any bits at all. */
static void a_pointwise_bound_holds_where_rounding_is_worst(void **state)
{
    const double bounds[] = {0.5, 0x1p-12, 0x1.fp-13, 2.6e-7, 1e-11, 1e-12};
    for (size_t turn = 0; turn < 4 * COUNT_OF(bounds); turn++) {
        struct haul_array array = ARRAY(turn % 2 ? HAUL_F64 : HAUL_F32, affordable(60000));
        struct specimen specimen = specimen_make(array, BITS, bounds[turn / 4]);
        specimen.settings.mode = HAUL_POINTWISE;
        specimen.settings.preset = turn / 2 % 2 ? HAUL_SMALL : HAUL_FAST;
        checked_bits(*state, specimen);
    }
}

/* Smooth, between 1000 and 3000 above `offset`. */
static struct specimen hills(enum haul_type type, long double offset, struct haul_settings settings)
{
    struct specimen specimen = blank((struct haul_array)ARRAY(type, 150, 200), settings);
    size_t parts = part_count(type);
    for (size_t index = 0; index < specimen_count(&specimen) * parts; index++) {
        size_t row = index / parts / 200, column = index / parts % 200;
        double height = 2000 + 1000 * sin((double)row / 30) * cos((double)column / 40);
        set_bits(&specimen, index, bits_of_number(type, offset + height));
    }
    return specimen;
}

static void smooth_integers_are_small_wherever_they_lie(void **state)
{
    const struct {
        enum haul_type type;
        long double offset;
    } cases[] = {{HAUL_I16, -2000}, {HAUL_U16, 62000},        {HAUL_I32, -2e9},
                 {HAUL_U32, 4e9},   {HAUL_I64, -0x1.fffp62L}, {HAUL_U64, 0x1.fffp63L}};
    for (size_t turn = 0; turn < 2 * COUNT_OF(cases); turn++) {
        struct haul_settings exact = {.preset = turn % 2 ? HAUL_SMALL : HAUL_FAST};
        assert_true(
            checked_bits(*state, hills(cases[turn / 2].type, cases[turn / 2].offset, exact)) < 3.5);
    }
}

/* netCDF's fill for i64 has no double of its own. */
static void a_fill_far_from_large_integers_is_cheap(void **state)
{
    const int64_t fill = INT64_MIN + 2;
    struct haul_settings settings = {
        .mode = HAUL_ABSOLUTE, .bound = 3, .fill_count = 1, .fills = {(double)fill}};
    struct specimen specimen = hills(HAUL_I64, 1.7e18L, settings);
    for (size_t index = 0; index < specimen_count(&specimen); index++)
        if (index % 200 < 120)
            set_bits(&specimen, index, (uint64_t)fill);
    assert_true(checked_bits(*state, specimen) < 4);
}

static void a_bound_below_the_precision_of_a_half_costs_nothing(void **state)
{
    for (enum haul_type type = HAUL_F16; type <= HAUL_BF16; type++) {
        struct haul_settings tight = {.mode = HAUL_ABSOLUTE, .bound = 1e-4};
        double exact = checked_bits(*state, hills(type, 0, (struct haul_settings){0}));
        assert_true(exact < 4 && checked_bits(*state, hills(type, 0, tight)) < exact + 0.1);
    }
}

static void smooth_fields_are_small_under_a_pointwise_bound(void **state)
{
    const enum haul_type types[] = {HAUL_F32, HAUL_F64, HAUL_F16, HAUL_C64, HAUL_I32};
    for (size_t turn = 0; turn < 2 * COUNT_OF(types); turn++) {
        enum haul_type type = types[turn / 2];
        struct haul_settings settings = {
            .mode = HAUL_POINTWISE, .preset = turn % 2 ? HAUL_SMALL : HAUL_FAST, .bound = 1e-3};
        assert_true(checked_bits(*state, hills(type, 0, settings)) < 3 * (double)part_count(type));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_number_of_16_bits_keeps_its_bound),
        cmocka_unit_test(a_pointwise_bound_holds_where_rounding_is_worst),
        cmocka_unit_test(smooth_integers_are_small_wherever_they_lie),
        cmocka_unit_test(a_fill_far_from_large_integers_is_cheap),
        cmocka_unit_test(a_bound_below_the_precision_of_a_half_costs_nothing),
        cmocka_unit_test(smooth_fields_are_small_under_a_pointwise_bound),
    };
    return run_with_codec(tests);
}
