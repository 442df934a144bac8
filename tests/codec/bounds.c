/* What decoded values promise, over random shapes, layouts, textures, bounds and fills. */
#include "support/checks.h"

#include <math.h>

enum {
    SMALL = 3000, /* values: one tile */
    LARGE = 200000,
};

static void expect_promises(struct haul_codec *codec, drawer *draw, uint64_t seeds, size_t most)
{
    for (uint64_t seed = 0; seed < seeds; seed++) {
        struct specimen specimen = draw(seed, most);
        struct buffer decoded = round_trip(codec, &specimen);
        expect_promises_kept(&specimen, decoded, specimen.settings.bound);
        buffer_release(decoded);
        specimen_release(&specimen);
    }
}

static void small_arrays_keep_every_promise(void **state)
{
    expect_promises(*state, specimen_draw, affordable(4000), SMALL);
    expect_promises(*state, specimen_draw_any, affordable(100 * KIND_COUNT), SMALL / 3);
}

static void arrays_of_many_tiles_keep_every_promise(void **state)
{
    expect_promises(*state, specimen_draw, affordable(80), LARGE);
    expect_promises(*state, specimen_draw_any, KIND_COUNT, affordable(LARGE / 2));
}

static struct haul_array flattened(const struct specimen *specimen)
{
    struct haul_array array = specimen->array;
    array.rank = 1;
    array.shape[0] = specimen_count(specimen);
    return array;
}

static void compressing_decoded_values_changes_none(void **state)
{
    for (uint64_t seed = 0; seed < affordable(4500); seed++) {
        struct specimen specimen = specimen_draw_mixed(seed, seed % 149 ? SMALL : LARGE);
        specimen.settings.rewritable = true;
        struct specimen again = specimen;
        again.values = round_trip(*state, &specimen);
        expect_same(&specimen, "a second pass", again.values, round_trip(*state, &again));
        again.array = flattened(&specimen);
        expect_same(&specimen, "a second pass, flat", again.values, round_trip(*state, &again));
        specimen_release(&again);
        specimen_release(&specimen);
    }
}

/* Neighbours decide how a value is stored, but must not decide what it decodes to. */
static void a_value_decodes_as_it_would_alone(void **state)
{
    for (uint64_t seed = 0; seed < affordable(1800); seed++) {
        struct specimen specimen = specimen_draw_mixed(seed, SMALL);
        specimen.settings.rewritable = true;
        struct buffer decoded = round_trip(*state, &specimen);
        size_t size = haul_type_size(specimen.array.type);
        /* A 64-bit integer that is very far from its neighbours is kept as it is. */
        bool may_depend =
            specimen.array.type >= HAUL_I64 && specimen.settings.mode == HAUL_ABSOLUTE;
        for (size_t at = 0; !may_depend && at < decoded.size; at += 149 * size) {
            struct specimen alone = specimen;
            alone.array.rank = 0;
            alone.values = (struct buffer){specimen.values.at + at, size, NULL};
            expect_same(&specimen, "a value alone", (struct buffer){decoded.at + at, size, NULL},
                        round_trip(*state, &alone));
        }
        buffer_release(decoded);
        specimen_release(&specimen);
    }
}

/* The hardest fills are the very values that others decode to when none is declared. */
static void no_value_decodes_to_a_fill_on_the_grid(void **state)
{
    for (uint64_t seed = 0; seed < affordable(3000); seed++) {
        struct specimen specimen = specimen_draw_mixed(seed, SMALL);
        struct haul_settings *settings = &specimen.settings;
        settings->fill_count = 0;
        struct buffer undeclared = round_trip(*state, &specimen);
        size_t count = specimen_count(&specimen);
        for (; settings->fill_count < smaller(count, HAUL_MAX_FILLS); settings->fill_count++)
            settings->fills[settings->fill_count] = specimen_value(
                &specimen, undeclared.at, settings->fill_count * count / HAUL_MAX_FILLS);
        struct buffer decoded = round_trip(*state, &specimen);
        expect_promises_kept(&specimen, decoded, settings->bound);
        buffer_release(decoded);
        buffer_release(undeclared);
        specimen_release(&specimen);
    }
}

/* A fraction that saturates just below 1, on a grid whose nearest point is above it. */
static void values_near_a_limit_stay_valid_and_cheap(void **state)
{
    struct specimen specimen =
        specimen_make((struct haul_array)ARRAY(HAUL_F32, 20000), NOISE, 0.03);
    float *values = (float *)specimen.values.at;
    for (size_t index = 0; index < 20000; index++)
        values[index] = index % 1000 < 500 ? 0.5F : 0.999F + values[index] / 1000;
    struct buffer unlimited = round_trip(*state, &specimen);
    assert_true(specimen_value(&specimen, unlimited.at, 999) > 1);
    set_valid_range(&specimen.settings, 0, 1);
    struct buffer stream = stream_of(*state, &specimen);
    struct buffer decoded = values_of_stream(*state, stream, 0);
    expect_promises_kept(&specimen, decoded, 0.03);
    assert_true(stream.size < specimen.values.size / 100);
    buffer_release(decoded);
    buffer_release(stream);
    buffer_release(unlimited);
    specimen_release(&specimen);
}

static void the_header_gives_back_the_array_and_settings(void **state)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct specimen specimen = specimen_draw(seed, 100);
        const struct haul_array *array = &specimen.array;
        const struct haul_settings *settings = &specimen.settings;
        struct buffer stream = stream_of(*state, &specimen);
        struct haul_info info;
        assert_ok(haul_inspect(stream.at, stream.size, &info, NULL));
        assert_true(info.array.type == array->type && info.array.rank == array->rank);
        assert_true(info.array.fortran_order == array->fortran_order);
        assert_true(info.array.big_endian == array->big_endian);
        assert_memory_equal(info.array.shape, array->shape, array->rank * sizeof *array->shape);
        assert_true(info.settings.mode == settings->mode && info.settings.bound == settings->bound);
        assert_int_equal(info.settings.fill_count, settings->fill_count);
        assert_memory_equal(info.settings.fills, settings->fills, sizeof settings->fills);
        assert_true(info.settings.has_valid_range == settings->has_valid_range);
        assert_true(!settings->has_valid_range || (info.settings.valid_min == settings->valid_min &&
                                                   info.settings.valid_max == settings->valid_max));
        bool quantized = strstr(info.stages, "quantize");
        assert_true(info.absolute_bound == (quantized ? settings->bound : 0));
        buffer_release(stream);
        specimen_release(&specimen);
    }
}

static void an_array_may_have_the_most_axes(void **state)
{
    struct haul_array array = {.type = HAUL_F64, .rank = HAUL_MAX_RANK};
    for (unsigned axis = 0; axis < array.rank; axis++)
        array.shape[axis] = axis % 7 ? 1 : 2;
    struct specimen specimen = specimen_make(array, NOISE, 1e-3);
    struct buffer decoded = round_trip(*state, &specimen);
    expect_promises_kept(&specimen, decoded, 1e-3);
    buffer_release(decoded);
    specimen_release(&specimen);
}

/* The other tests are only as strict as their judge. */
static void the_judge_allows_no_slack(void **state)
{
    (void)state;
    double value = 0;
    struct specimen specimen = {.array.type = HAUL_F64,
                                .settings = {.fill_count = 1, .fills = {0.5}},
                                .values = {(uint8_t *)&value, sizeof value, NULL}};
    assert_null(specimen_broken_promise(&specimen, (uint8_t *)&(double){1}, 1));
    assert_non_null(specimen_broken_promise(&specimen, (uint8_t *)&(double){0.5}, 1));
    assert_non_null(specimen_broken_promise(&specimen, (uint8_t *)&(double){NAN}, 1));
    assert_non_null(specimen_broken_promise(&specimen, (uint8_t *)&(double){-0.0}, 0));
    value = -1e-300;
    assert_non_null(specimen_broken_promise(&specimen, (uint8_t *)&(double){1}, 1));
    assert_null(specimen_broken_promise(&specimen, (uint8_t *)&(double){-1}, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_arrays_keep_every_promise),
        cmocka_unit_test(arrays_of_many_tiles_keep_every_promise),
        cmocka_unit_test(compressing_decoded_values_changes_none),
        cmocka_unit_test(a_value_decodes_as_it_would_alone),
        cmocka_unit_test(no_value_decodes_to_a_fill_on_the_grid),
        cmocka_unit_test(values_near_a_limit_stay_valid_and_cheap),
        cmocka_unit_test(the_header_gives_back_the_array_and_settings),
        cmocka_unit_test(an_array_may_have_the_most_axes),
        cmocka_unit_test(the_judge_allows_no_slack),
    };
    return run_with_codec(tests);
}
