/* Stored checksums, so that no change to the bytes goes unnoticed, on any machine.
 *
 * If old streams would now decode differently, the format needs a new version. If the encoder only
 * chooses differently, a failure prints the edits that store the new values:
 *
 *     build/tests/codec-checksums 2>&1 | grep ^s/ | sed -i -f - \
 *         tests/codec/checksums.c tests/codec/support/{examples.h,small_examples.c}
 */
#include "support/checks.h"
#include "support/examples.h"
#include "support/small_examples.h"

#include "codec/header.h"
#include "codec/records.h"
#include "codec/small/mapping.h"

#include <inttypes.h>
#include <limits.h>

static struct reader first_payload(struct buffer stream)
{
    size_t header_size = 0;
    assert_ok(haul_header_size(stream.at, stream.size, &header_size, NULL));
    struct reader in = {stream.at, stream.size, false};
    take_bytes(&in, header_size + RECORD_SIZE_FIELD);
    return in;
}

static struct path path_of(struct buffer stream)
{
    struct reader in = first_payload(stream);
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

/* A tile that the fast stages take whole has none of the traits, not even the default. */
static unsigned traits_of(struct reader *in, size_t value_size)
{
    uint64_t stages = take_integer(in, 1);
    if (stages == 0x80)
        return IS_IN_BLOCKS;
    unsigned traits = stages == 0xC0 ? IS_IN_PLANES : 0;
    if ((traits ? take_integer(in, 1) : stages) != STAGE_INTERPOLATE)
        return UINT_MAX;
    struct mapping mapping;
    struct scale scale;
    assert_true(haul_mapping_take(in, value_size, &mapping, &scale));
    return traits | (scale.quantum_bits > 0 ? IS_FINE : 0) | (mapping.floating ? IS_FLOATING : 0) |
           (has_tails(&mapping) ? HAS_TAILS : 0) | (scale.has_exceptions ? HAS_MASK : 0);
}

static void the_examples_of_small_take_every_path_and_are_unchanged(void **state)
{
    size_t faults = 0;
    for (size_t index = 0; index < small_example_count; index++) {
        const struct small_example *example = &small_examples[index];
        struct specimen specimen = small_example_specimen(example, 0);
        struct buffer stream = stream_of(*state, &specimen);
        struct reader in = first_payload(stream);
        unsigned traits = traits_of(&in, haul_type_size(example->array.type));
        if (traits != example->traits)
            print_error("example %zu has the traits %#x\n", index, traits);
        faults += !is_unchanged(example->checksum, stream) || traits != example->traits;
        buffer_release(stream);
        specimen_release(&specimen);
    }
    assert_int_equal(faults, 0);
}

static void expect_unchanged_drawings(struct haul_codec *codec, uint64_t stored, drawer *draw,
                                      struct buffer (*encode)(struct haul_codec *codec,
                                                              const struct specimen *specimen))
{
    struct buffer all = {0};
    for (uint64_t seed = 0; seed < 500; seed++) {
        struct specimen specimen = draw(seed, seed % 100 ? 2000 : 100000);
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
    expect_unchanged_drawings(*state, 0xa8837ca92f8f541f, specimen_draw, stream_of);
}

static void random_frames_are_unchanged(void **state)
{
    expect_unchanged_drawings(*state, 0x0c514dfe0c6c3a7b, specimen_draw, frame_of);
}

static void decoded_values_are_unchanged(void **state)
{
    expect_unchanged_drawings(*state, 0x949f36ef8af2b239, specimen_draw, round_trip);
}

static struct specimen draw_any_for_fast(uint64_t seed, size_t most)
{
    struct specimen specimen = specimen_draw_any(seed, most);
    specimen.settings.preset = HAUL_FAST;
    specimen.settings.rewritable = false;
    return specimen;
}

static void every_type_and_mode_is_unchanged(void **state)
{
    expect_unchanged_drawings(*state, 0xe78b51b4e42d69a8, draw_any_for_fast, stream_of);
    expect_unchanged_drawings(*state, 0xa25e9e6ab3315bf1, draw_any_for_fast, round_trip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_take_every_path),
        cmocka_unit_test(the_examples_are_unchanged),
        cmocka_unit_test(the_examples_of_small_take_every_path_and_are_unchanged),
        cmocka_unit_test(random_streams_are_unchanged),
        cmocka_unit_test(random_frames_are_unchanged),
        cmocka_unit_test(decoded_values_are_unchanged),
        cmocka_unit_test(every_type_and_mode_is_unchanged),
    };
    return run_with_codec(tests);
}
