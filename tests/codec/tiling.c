/* The tiles of arrays that are too large to compress in a test. */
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
    struct plan plan;
    assert_ok(haul_plan_make(&array, &(struct haul_settings){0}, NULL, &plan, NULL));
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reader_accepts_every_tiling_that_the_writer_chooses),
        cmocka_unit_test(portions_cover_the_array_and_none_exceeds_the_largest),
    };
    return run_with_codec(tests);
}
