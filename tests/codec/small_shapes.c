/* Tiles of the preset `small` in awkward shapes, and in the largest. */
#include "support/checks.h"
#include "support/relief.h"

#include "codec/rules/format.h"

/* Gives the ratio, and releases the specimen. */
static double checked_ratio(struct haul_codec *codec, struct specimen specimen)
{
    struct buffer stream = stream_of(codec, &specimen);
    struct buffer decoded = values_of_stream(codec, stream, specimen.seed % 64);
    expect_promises_kept(&specimen, decoded, specimen.settings.bound);
    buffer_release(decoded);
    buffer_release(stream);
    specimen_release(&specimen);
    return (double)specimen.values.size / (double)stream.size;
}

static void every_short_or_odd_length_goes_through_on_every_axis(void **state)
{
    static const size_t lengths[] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11,  12,  13,
                                     14, 15, 16, 17, 31, 32, 33, 47, 63, 65, 127, 257, 1009};
    for (uint64_t seed = 0; seed < COUNT_OF(lengths) * AXES * affordable(8); seed++) {
        struct random random = {seed};
        size_t length = lengths[seed % COUNT_OF(lengths)], axis = seed / COUNT_OF(lengths) % AXES;
        size_t other = random_length(&random, 6000 / length);
        struct haul_array array = {.type = one_in(&random, 2) ? HAUL_F32 : HAUL_F64, .rank = AXES};
        array.big_endian = one_in(&random, 4);
        array.shape[axis] = length;
        array.shape[(axis + 1) % AXES] = other;
        array.shape[(axis + 2) % AXES] = 6000 / length / other;
        struct relief relief = {.height = 20, .land = one_in(&random, 2) ? 0 : -999};
        double bound = one_in(&random, 4) ? 0 : 0.01;
        double ratio = checked_ratio(*state, relief_specimen(array, relief, bound, seed));
        assert_true(ratio > (bound > 0 ? 4 : 1));
    }
}

/* Emulated, the tiles are smaller, and the scratch arrays with them. */
static struct specimen largest_tile(enum haul_type type, const size_t shape[AXES], double bound)
{
    const struct relief relief = {.height = 20, .roughness = 0.5};
    size_t planes = shape[PLANES], rows = shape[ROWS], columns = shape[COLUMNS];
    size_t rest = affordable(MAX_SMALL_TILE_LENGTH) /
                  (larger(planes, 1) * larger(rows, 1) * larger(columns, 1));
    struct haul_array array =
        ARRAY(type, planes ? planes : rest, rows ? rows : rest, columns ? columns : rest);
    struct specimen specimen = relief_specimen(array, relief, bound, 0);
    uint64_t *tile = specimen.settings.tile_shape;
    tile[PLANES] = tile[ROWS] = tile[COLUMNS] = MAX_SMALL_TILE_LENGTH;
    return specimen;
}

/* Makes each row a straight line from a random start, so that columns are halved first, which
 * leaves the most padding. */
static void straighten_rows(const struct specimen *specimen)
{
    size_t columns = fast_axis(&specimen->array, 0);
    for (size_t index = 0; index < specimen_count(specimen); index++) {
        double start = 20 * random_fraction(&(struct random){index / columns});
        specimen_set(specimen, index, start + 0.1 * (double)(index % columns));
    }
}

/* Masks a random half of the values, which gives the most numbers to code. */
static void strew_fills(struct specimen *specimen)
{
    struct random random = {0};
    specimen->settings.fills[specimen->settings.fill_count++] = -999;
    for (size_t index = 0; index < specimen_count(specimen); index++)
        if (one_in(&random, 2))
            specimen_set(specimen, index, -999);
}

/* A 0 takes the rest of the tile. AddressSanitizer sees if a scratch array is too short. */
static void the_largest_tiles_fit_their_scratch(void **state)
{
    static const size_t shapes[][AXES] = {{1, 0, 17}, {1, 0, 16}, {0, 3, 17}, {0, 2, 33}, {1, 2, 0},
                                          {1, 3, 0},  {2, 2, 0},  {1, 1, 0},  {1, 0, 2}};
    for (size_t turn = 0; turn < 2 * COUNT_OF(shapes); turn++) {
        const size_t *shape = shapes[turn / 2];
        struct specimen specimen =
            largest_tile(turn % 3 ? HAUL_F32 : HAUL_F64, shape, turn % 2 ? 0 : 0.001);
        if (turn % 2)
            strew_fills(&specimen);
        else if (shape[COLUMNS] > 0)
            straighten_rows(&specimen);
        assert_true(checked_ratio(*state, specimen) > 1.5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_short_or_odd_length_goes_through_on_every_axis),
        cmocka_unit_test(the_largest_tiles_fit_their_scratch),
    };
    return run_with_codec(tests);
}
