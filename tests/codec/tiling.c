/* The tiles that the codec chooses, even for arrays too large to compress in a test, and those that
 * a caller asks for. */
#include "support/checks.h"

#include "codec/records.h"

static struct plan draw_plan(uint64_t seed)
{
    struct random random = {seed};
    struct haul_array array = {.type = seed % 2 ? HAUL_F32 : HAUL_F64, .rank = 3};
    size_t left = (size_t)1 << 29;
    for (unsigned axis = 0; axis < array.rank; axis++) {
        size_t length = random_length(&random, left);
        array.shape[(axis + seed) % array.rank] = length;
        left /= length;
    }
    struct haul_settings settings = {.preset = seed / 6 % 2 ? HAUL_SMALL : HAUL_FAST};
    struct plan plan;
    assert_ok(haul_plan_make(&array, &settings, NULL, &plan, NULL));
    return plan;
}

static void the_reader_accepts_every_tiling_that_the_writer_chooses(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 100000; seed++) {
        struct plan plan = draw_plan(seed);
        struct tiling adopted;
        assert_true(haul_tiling_adopt(&plan.info.array, plan.tiling.tile, &adopted));
        assert_int_equal(adopted.tile_count, plan.tiling.tile_count);
        assert_in_range(adopted.tile_count, 1, haul_tiling_most_tiles(&plan.info.array));
    }
}

/* The streaming calls allocate once, for the largest portion. */
static void portions_cover_the_array_and_none_exceeds_the_largest(void **state)
{
    for (uint64_t seed = 0; seed < 3000; seed++) {
        struct plan plan = draw_plan(seed);
        struct portion largest = haul_records_largest_portion(*state, &plan);
        assert_in_range(largest.size, 1, 32 << 20);
        size_t covered = 0;
        for (size_t tile = 0; tile < plan.tiling.tile_count;) {
            struct portion portion = haul_records_portion(*state, &plan, tile);
            assert_int_equal(portion.offset, covered);
            assert_in_range(portion.size, 1, largest.size);
            assert_in_range(portion.tile_count, 1, largest.tile_count);
            covered += portion.size;
            tile += portion.tile_count;
        }
        assert_int_equal(covered, plan.info.size);
    }
}

static struct haul_settings asking(enum haul_preset preset, uint64_t planes, uint64_t rows,
                                   uint64_t columns)
{
    return (struct haul_settings){.preset = preset, .tile_shape = {planes, rows, columns}};
}

static void a_tile_shape_is_honoured_and_clipped_to_the_array(void **state)
{
    static const struct {
        uint64_t asked[AXES], given[AXES], count;
    } cases[] = {
        {{4, 16, 32}, {4, 16, 32}, 3 * 3 * 3},
        {{2, 1000, UINT64_MAX}, {2, 40, 70}, 5},
        {{0, 40, 64}, {1, 40, 64}, 10 * 2},
        {{99, 99, 99}, {10, 40, 70}, 1},
    };
    struct specimen specimen =
        specimen_make((struct haul_array)ARRAY(HAUL_F32, 2, 5, 40, 1, 70), SMOOTH, 0);
    for (size_t turn = 0; turn < 2 * COUNT_OF(cases); turn++) {
        const uint64_t *asked = cases[turn / 2].asked;
        specimen.settings =
            asking(turn % 2 ? HAUL_SMALL : HAUL_FAST, asked[PLANES], asked[ROWS], asked[COLUMNS]);
        struct buffer stream = stream_of(*state, &specimen);
        struct haul_info info;
        assert_ok(haul_inspect(stream.at, stream.size, &info, NULL));
        assert_memory_equal(info.tile_shape, cases[turn / 2].given, sizeof info.tile_shape);
        assert_int_equal(info.tile_count, cases[turn / 2].count);
        expect_same(&specimen, "its values", specimen.values, values_of_stream(*state, stream, 0));
        buffer_release(stream);
    }
    specimen_release(&specimen);
}

static void expect_tile_refused(struct haul_array array, struct haul_settings settings,
                                const char *words)
{
    struct plan plan;
    assert_refused(haul_plan_make(&array, &settings, NULL, &plan, &error), HAUL_BAD_ARGUMENT,
                   words);
}

static void a_tile_shape_that_cannot_be_had_is_refused_with_the_reason(void **state)
{
    (void)state;
    const struct haul_array cube = ARRAY(HAUL_F32, 1024, 1024, 1024);
    const struct haul_array sheet = ARRAY(HAUL_F32, 1024, 1 << 20);
    expect_tile_refused(cube, asking(HAUL_FAST, 1, 33, 1024),
                        "1 x 33 x 1024 is past the limit of 32768 values for the preset fast");
    expect_tile_refused(cube, asking(HAUL_SMALL, 3, 1024, UINT64_MAX),
                        "3 x 1024 x 1024 is past the limit of 2097152 values for the preset small");
    expect_tile_refused(cube, asking(HAUL_SMALL, 9, 64, 64),
                        "more than 32 MiB of this array; give it fewer planes");
    expect_tile_refused(sheet, asking(HAUL_SMALL, 1, 9, 1024),
                        "more than 32 MiB of this array; give it fewer rows");
    expect_tile_refused(cube, asking(HAUL_SMALL, 8, 8, 8), "tiles need 1024 values on average");
}

/* Random bits are stored as they are, so each tile adds all that it can. */
static void the_bound_on_a_stream_holds_for_every_tile_shape(void **state)
{
    size_t accepted = 0, seeds = affordable(400);
    struct specimen specimen =
        specimen_make((struct haul_array)ARRAY(HAUL_F32, 11, 37, 53), BITS, 0);
    struct buffer room = buffer_make(haul_compress_bound(&specimen.array), 0);
    for (uint64_t seed = 0; seed < seeds; seed++) {
        struct random random = {seed};
        specimen.settings.preset = seed % 2 ? HAUL_SMALL : HAUL_FAST;
        for (size_t axis = 0; axis < AXES; axis++)
            specimen.settings.tile_shape[axis] =
                1 + random_below(&random, specimen.array.shape[axis]);
        enum haul_status status = write_stream(*state, &specimen, room.at, room.size, &(size_t){0});
        assert_true(status == HAUL_OK || status == HAUL_BAD_ARGUMENT);
        accepted += status == HAUL_OK;
    }
    assert_in_range(accepted, seeds / 3, seeds - 1);
    buffer_release(room);
    specimen_release(&specimen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reader_accepts_every_tiling_that_the_writer_chooses),
        cmocka_unit_test(portions_cover_the_array_and_none_exceeds_the_largest),
        cmocka_unit_test(a_tile_shape_is_honoured_and_clipped_to_the_array),
        cmocka_unit_test(a_tile_shape_that_cannot_be_had_is_refused_with_the_reason),
        cmocka_unit_test(the_bound_on_a_stream_holds_for_every_tile_shape),
    };
    return run_with_codec(tests);
}
