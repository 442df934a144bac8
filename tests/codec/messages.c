/* A frame restores any bytes exactly. */
#include "support/checks.h"

/* Cuts the message short of a whole value, and sometimes gives it the wrong hint. */
static struct specimen draw_message(uint64_t seed, size_t most)
{
    struct specimen specimen = specimen_draw(seed, most);
    struct buffer whole = specimen.values;
    specimen.values = buffer_copy(whole.at, whole.size - smaller(whole.size, seed % 8), seed % 5);
    buffer_release(whole);
    if (seed % 3 == 0)
        specimen.array.type = specimen.array.type == HAUL_F32 ? HAUL_F64 : HAUL_F32;
    return specimen;
}

static void any_bytes_come_back(void **state)
{
    for (uint64_t seed = 0; seed < 2000; seed++) {
        struct specimen message = draw_message(seed, seed % 100 ? 2000 : 150000);
        struct buffer frame = frame_of(*state, &message);
        expect_same(&message, "message", message.values, values_of_frame(*state, frame, seed % 7));
        buffer_release(frame);
        specimen_release(&message);
    }
}

static void an_empty_message_needs_no_memory(void **state)
{
    uint8_t frame[64];
    size_t size = 0;
    assert_ok(haul_message_compress(*state, HAUL_F64, NULL, 0, frame, sizeof frame, &size, NULL));
    assert_ok(haul_message_decompress(*state, frame, size, NULL, 0, NULL));
}

static void a_frame_needs_its_own_size_and_no_more(void **state)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct specimen message = draw_message(seed, seed % 40 ? 1000 : 80000);
        expect_capacities_respected(*state, &message, write_frame);
        specimen_release(&message);
    }
}

static void wrong_calls_are_refused(void **state)
{
    uint8_t message[100] = {0};
    uint8_t frame[200];
    size_t size = 0;
    assert_refused(haul_message_compress(*state, 0, message, 100, frame, 200, &size, &error),
                   HAUL_BAD_ARGUMENT, "no type");
    assert_ok(haul_message_compress(*state, HAUL_F32, message, 100, frame, 200, &size, NULL));
    assert_refused(haul_message_decompress(*state, frame, size, message, 99, &error), HAUL_NO_SPACE,
                   "100 bytes");
}

static void interleaved_components_cost_little_more_than_grouped_ones(void **state)
{
    enum {
        POINTS = 4000
    };
    const struct haul_array array = ARRAY(HAUL_F64, POINTS, 3);
    struct specimen interleaved = specimen_make(array, INTERLEAVED, 0);
    struct specimen grouped = specimen_make(array, CONSTANT, 0);
    for (size_t index = 0; index < 3 * (size_t)POINTS; index++)
        memcpy(grouped.values.at + (index % 3 * POINTS + index / 3) * sizeof(double),
               interleaved.values.at + index * sizeof(double), sizeof(double));
    struct buffer actual = frame_of(*state, &interleaved);
    struct buffer ideal = frame_of(*state, &grouped);
    assert_in_range(actual.size, 0, ideal.size * 101 / 100);
    buffer_release(ideal);
    buffer_release(actual);
    specimen_release(&grouped);
    specimen_release(&interleaved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_come_back),
        cmocka_unit_test(an_empty_message_needs_no_memory),
        cmocka_unit_test(a_frame_needs_its_own_size_and_no_more),
        cmocka_unit_test(wrong_calls_are_refused),
        cmocka_unit_test(interleaved_components_cost_little_more_than_grouped_ones),
    };
    return run_with_codec(tests);
}
