/* Stored checksums, so that no change to the bytes goes unnoticed, on any machine.
 *
 * If old streams would now decode differently, the format needs a new version. If the encoder only
 * chooses differently, a failure prints the edits that store the new values:
 *
 *     build/tests/codec-checksums 2>&1 | grep ^s/ | sed -i -f - tests/codec/checksums.c */
#include "support/checks.h"

#include "codec/header.h"
#include "codec/records.h"

#include <inttypes.h>

/* The way that a stream's first tile takes through the stages. */
struct path {
    unsigned stages, code_size;
    bool patched;
};

#define STORED 0, 0, false
#define EXACT(options) EXACT_PATH | (options), 0, false
#define PLAIN(code_size) QUANTIZED_PATH, code_size, false
#define PATCHED(code_size) QUANTIZED_PATH, code_size, true

static const struct example {
    struct haul_array array;
    double bound;
    enum texture texture;
    struct path path;
    uint64_t checksum;
} examples[] = {
    {ARRAY(HAUL_F32, 1000), 0, BITS, {STORED}, 0xaa6f14dfc6561163},
    {ARRAY(HAUL_F64, 1), 0.1, NOISE, {STORED}, 0x5885eec0b17a51e1},
    {ARRAY(HAUL_F32, 50, 70), 0, SMOOTH, {EXACT(0)}, 0x8756424614145329},
    {ARRAY(HAUL_F64, 9, 20, 70), 0, SIGNED, {EXACT(0)}, 0xa9436b1bafd63c52},
    {ARRAY(HAUL_F32, 5000), 1e-9, SMOOTH, {EXACT(0)}, 0x5e39cea4e66fdac7},
    {ARRAY(HAUL_F32, 1000, 3), 0, INTERLEAVED, {EXACT(STAGE_TRANSPOSE)}, 0xfc6d1cc742f17135},
    {ARRAY(HAUL_F64, 3001), 0, INTERLEAVED, {EXACT(STAGE_TRANSPOSE)}, 0x8ad65ad36693cd09},
    {ARRAY(HAUL_F32, 4000), 0, REPEATS, {EXACT(STAGE_DEDUPE)}, 0xbef8e3f65d4cd41a},
    {ARRAY(HAUL_F64, 4000), 0, RUNS, {EXACT(STAGE_DEDUPE)}, 0x13677ad1c83d232a},
    {ARRAY(HAUL_F64, 4000), 0, SITES, {EXACT(EXACT_OPTIONS)}, 0x1c2610018bff7e90},
    {ARRAY(HAUL_F32, 70000), 0.01, CONSTANT, {PLAIN(2)}, 0x3c62f1555d7220d4},
    {ARRAY(HAUL_F32, 20, 50, 70), 0.01, SMOOTH, {PLAIN(2)}, 0x98e47cfeb47e3a15},
    {ARRAY(HAUL_F64, 50, 70), 0.25, QUARTERS, {PLAIN(2)}, 0x37b4329e8bb84ed0},
    {ARRAY(HAUL_F32, 3000), 0.5, INTERLEAVED, {PLAIN(4)}, 0x7de45c171fba2fde},
    {ARRAY(HAUL_F64, 50, 70), 1e-7, SIGNED, {PLAIN(4)}, 0x917bdcd7f11c66d4},
    {ARRAY(HAUL_F64, 50, 70), 0x1p-40, SIGNED, {PLAIN(8)}, 0x66eeaed45f4843db},
    {ARRAY(HAUL_F32, 40, 1100), 0.01, MASKED, {PATCHED(2)}, 0xf5e3ba0c47a2c91e},
    {ARRAY(HAUL_F64, 50, 70), 0.01, MASKED, {PATCHED(2)}, 0x81f8e949b8b23733},
    {ARRAY(HAUL_F32, 50, 70), 1e-4, SPECIALS, {PATCHED(4)}, 0x58b611809ad583cf},
    {ARRAY(HAUL_F64, 50, 70), 1e-7, MASKED, {PATCHED(4)}, 0xc9b4b6aad679962e},
    {ARRAY(HAUL_F64, 50, 70), 1e-11, SPECIALS, {PATCHED(8)}, 0x0cd6204ae10f438d},
};

static struct path path_of(struct buffer stream)
{
    size_t header_size = 0;
    assert_ok(haul_header_size(stream.at, stream.size, &header_size, NULL));
    struct reader in = {stream.at, stream.size, false};
    take_bytes(&in, header_size + RECORD_SIZE_FIELD);
    struct path path = {.stages = (unsigned)take_integer(&in, 1)};
    if (path.stages == QUANTIZED_PATH) {
        path.code_size = (unsigned)take_integer(&in, 1);
        take_bytes(&in, sizeof(int64_t));
        path.patched = take_integer(&in, 2) > 0;
    }
    return path;
}

static bool is_unchanged(uint64_t stored, struct buffer bytes)
{
    uint64_t computed = haul_kernels_portable.checksum(bytes.at, bytes.size);
    if (computed != stored)
        print_error("s/0x%016" PRIx64 "/0x%016" PRIx64 "/\n", stored, computed);
    return computed == stored;
}

static struct buffer stream_of_example(struct haul_codec *codec, const struct example *example)
{
    struct specimen specimen = specimen_make(example->array, example->texture, example->bound);
    struct buffer stream = stream_of(codec, &specimen);
    specimen_release(&specimen);
    return stream;
}

static void the_examples_take_every_path(void **state)
{
    size_t astray = 0;
    for (size_t index = 0; index < COUNT_OF(examples); index++) {
        struct buffer stream = stream_of_example(*state, &examples[index]);
        struct path taken = path_of(stream);
        struct path meant = examples[index].path;
        buffer_release(stream);
        if (taken.stages == meant.stages && taken.code_size == meant.code_size &&
            taken.patched == meant.patched)
            continue;
        print_error("example %zu has stages %#x, codes of %u bytes, and %s patches\n", index,
                    taken.stages, taken.code_size, taken.patched ? "some" : "no");
        astray++;
    }
    assert_int_equal(astray, 0);
}

static void the_examples_are_unchanged(void **state)
{
    size_t changed = 0;
    for (size_t index = 0; index < COUNT_OF(examples); index++) {
        struct buffer stream = stream_of_example(*state, &examples[index]);
        changed += !is_unchanged(examples[index].checksum, stream);
        buffer_release(stream);
    }
    assert_int_equal(changed, 0);
}

static void expect_unchanged_drawings(struct haul_codec *codec, uint64_t stored,
                                      struct buffer (*encode)(struct haul_codec *codec,
                                                              const struct specimen *specimen))
{
    struct buffer all = {0};
    for (uint64_t seed = 0; seed < 500; seed++) {
        struct specimen specimen = specimen_draw(seed, seed % 100 ? 2000 : 100000);
        struct buffer bytes = encode(codec, &specimen);
        buffer_append(&all, bytes.at, bytes.size);
        buffer_release(bytes);
        specimen_release(&specimen);
    }
    bool unchanged = is_unchanged(stored, all);
    buffer_release(all);
    assert_true(unchanged);
}

static void random_streams_are_unchanged(void **state)
{
    expect_unchanged_drawings(*state, 0xa8837ca92f8f541f, stream_of);
}

static void random_frames_are_unchanged(void **state)
{
    expect_unchanged_drawings(*state, 0x0c514dfe0c6c3a7b, frame_of);
}

static void decoded_values_are_unchanged(void **state)
{
    expect_unchanged_drawings(*state, 0x949f36ef8af2b239, round_trip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_take_every_path),
        cmocka_unit_test(the_examples_are_unchanged),
        cmocka_unit_test(random_streams_are_unchanged),
        cmocka_unit_test(random_frames_are_unchanged),
        cmocka_unit_test(decoded_values_are_unchanged),
    };
    return run_with_codec(tests);
}
