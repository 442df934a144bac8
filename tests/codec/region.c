/* A region is that part of the whole array, and needs only its own tiles. */
#include "support/checks.h"
#include "support/relief.h"

struct bounds {
    uint64_t start[HAUL_MAX_RANK], count[HAUL_MAX_RANK];
    size_t length;
};

static struct bounds draw_bounds(const struct haul_array *array, struct random *random)
{
    struct bounds box = {.length = 1};
    for (unsigned axis = 0; axis < array->rank; axis++) {
        size_t extent = array->shape[axis];
        box.start[axis] = one_in(random, 3) ? 0 : random_below(random, extent);
        box.count[axis] = extent - box.start[axis];
        if (!one_in(random, 3))
            box.count[axis] -= random_below(random, box.count[axis] + one_in(random, 8));
        box.length *= box.count[axis];
    }
    return box;
}

static struct buffer cut(const struct haul_array *array, struct buffer whole,
                         const struct bounds *box)
{
    size_t size = haul_type_size(array->type);
    struct buffer part = buffer_make(box->length * size, 0);
    for (size_t index = 0; index < box->length; index++) {
        size_t position = 0, stride = 1, rest = index;
        for (unsigned step = 0; step < array->rank; step++) {
            unsigned axis = array->fortran_order ? step : array->rank - 1 - step;
            size_t count = larger(box->count[axis], 1);
            position += (box->start[axis] + rest % count) * stride;
            rest /= count;
            stride *= array->shape[axis];
        }
        memcpy(part.at + index * size, whole.at + position * size, size);
    }
    return part;
}

static struct specimen draw_specimen(uint64_t seed)
{
    return seed % 17 == 1 ? relief_draw_tiled(seed)
                          : specimen_draw_mixed(seed, seed % 5 ? 500 : 200000);
}

static void a_region_is_that_part_of_the_array(void **state)
{
    struct haul_codec *codecs[] = {*state, make_codec(3)};
    for (uint64_t seed = 0; seed < affordable(600); seed++) {
        struct specimen specimen = draw_specimen(seed);
        struct buffer stream = stream_of(*state, &specimen);
        struct buffer whole = values_of_stream(*state, stream, 0);
        struct random random = {seed};
        for (size_t turn = 0; turn < 4; turn++) {
            struct bounds box = draw_bounds(&specimen.array, &random);
            struct buffer expected = cut(&specimen.array, whole, &box);
            struct buffer part = buffer_make(expected.size, turn);
            assert_ok(haul_decompress_region(codecs[turn % 2], stream.at, stream.size, box.start,
                                             box.count, part.at, part.size, NULL));
            expect_same(&specimen, "a region", expected, part);
            buffer_release(expected);
        }
        buffer_release(whole);
        buffer_release(stream);
        specimen_release(&specimen);
    }
    haul_codec_destroy(codecs[1]);
}

static enum haul_status read_value(struct haul_codec *codec, struct buffer stream, uint64_t plane,
                                   uint64_t count, size_t capacity, struct haul_error *error)
{
    float values[2];
    return haul_decompress_region(codec, stream.at, stream.size, (uint64_t[]){0, plane, 0, 0},
                                  (uint64_t[]){2, count, 1, 1}, values, capacity, error);
}

/* The damaged tile lies between two that the first region needs. */
static void damage_matters_only_in_its_own_tiles(void **state)
{
    struct specimen specimen =
        specimen_make((struct haul_array)ARRAY(HAUL_F32, 2, 16, 64, 64), BITS, 0);
    struct buffer stream = stream_of(*state, &specimen);
    stream.at[stream.size * 3 / 8] ^= 1;
    assert_ok(read_value(*state, stream, 7, 1, 8, NULL));
    assert_refused(read_value(*state, stream, 8, 1, 8, &error), HAUL_DAMAGED, "tile 2 of 4");
    assert_refused(read_value(*state, stream, 7, 1, 7, &error), HAUL_NO_SPACE, "takes 8 bytes");
    assert_refused(read_value(*state, stream, 16, 1, 8, &error), HAUL_BAD_ARGUMENT, "axis 1");
    assert_refused(read_value(*state, stream, 1, UINT64_MAX, 8, &error), HAUL_BAD_ARGUMENT,
                   "axis 1");
    buffer_release(stream);
    specimen_release(&specimen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_region_is_that_part_of_the_array),
        cmocka_unit_test(damage_matters_only_in_its_own_tiles),
    };
    return run_with_codec(tests);
}
