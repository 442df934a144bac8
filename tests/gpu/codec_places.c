/* The single-pass scan. Without a card, few groups run at once, so the codec's own tests rarely
 * find a tile whose place is not yet known. */
#include "support.h"

#include "gpu/device.h"
#include "support/checks.h"

#define TILES 700

extern const struct haul_program codec_places_program;

static void expect_place(size_t tile, size_t unplaced)
{
    uint64_t states[1 + TILES] = {tile};
    uint64_t end = unplaced < tile ? (uint64_t)5 << 32 : 0;
    for (size_t earlier = 0; earlier < tile; earlier++) {
        uint64_t size = 13 + earlier * 7919 % 262144;
        end += size;
        states[1 + earlier] = earlier + unplaced < tile ? (uint64_t)1 << 63 | end : size;
    }
    struct haul_kernel *kernel;
    assert_ok(
        haul_device_kernel(test_device(), &codec_places_program, "look_back", 0, &kernel, NULL));
    void *memory = test_upload(states, sizeof states);
    assert_ok(haul_kernel_launch(kernel, 1, (const void *[]){memory}, 1, NULL));
    test_download(states, memory, sizeof *states);
    haul_device_free(test_device(), memory);
    assert_int_equal(states[0], end);
}

static void a_place_is_the_sum_of_all_sizes_before(void **state)
{
    (void)state;
    const size_t counts[] = {0, 1, 63, 64, 255, 256, 257, 512, TILES};
    for (size_t tile = 0; tile < COUNT_OF(counts); tile++)
        for (size_t unplaced = 0; unplaced <= tile; unplaced++)
            expect_place(counts[tile], counts[unplaced]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_place_is_the_sum_of_all_sizes_before)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
