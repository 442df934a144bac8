/* The same input and settings give the same bytes, however they are computed. */
#include "support/checks.h"
#include "support/relief.h"

/* What each of `codecs` writes and reads must be what `reference` does. */
static void expect_agreement(struct haul_codec *reference, struct haul_codec *const *codecs,
                             size_t count, const struct specimen *specimen)
{
    struct buffer stream = stream_of(reference, specimen);
    struct buffer frame = frame_of(reference, specimen);
    struct buffer values = values_of_stream(reference, stream, 0);
    for (size_t index = 0; index < count; index++) {
        struct haul_codec *codec = codecs[index];
        const char *isa = haul_codec_isa(codec);
        size_t skew = specimen->seed % 64;
        expect_same(specimen, isa, stream, stream_of(codec, specimen));
        expect_same(specimen, isa, values, values_of_stream(codec, stream, skew));
        expect_same(specimen, isa, frame, frame_of(codec, specimen));
        expect_same(specimen, isa, specimen->values, values_of_frame(codec, frame, skew));
    }
    buffer_release(values);
    buffer_release(frame);
    buffer_release(stream);
}

static void every_instruction_set_agrees(void **state)
{
    (void)state;
    struct haul_codec *codecs[HAUL_ISA_COUNT] = {make_codec_for(HAUL_ISA_PORTABLE, 1)};
    size_t count = 1;
    for (enum haul_isa isa = HAUL_ISA_PORTABLE + 1; isa < HAUL_ISA_COUNT; isa++)
        if (haul_isa_available(isa))
            codecs[count++] = make_codec_for(isa, 1);
    for (uint64_t seed = 0; seed < affordable(4500); seed++) {
        struct specimen specimen = specimen_draw_mixed(seed, seed % 61 ? 3000 : 100000);
        expect_agreement(codecs[0], codecs + 1, count - 1, &specimen);
        specimen_release(&specimen);
    }
    while (count > 0)
        haul_codec_destroy(codecs[--count]);
}

static void every_thread_count_agrees(void **state)
{
    struct haul_codec *codecs[] = {make_codec(0), make_codec(2), make_codec(7)};
    for (uint64_t seed = 0; seed < 12; seed++) {
        struct specimen specimen = specimen_draw(seed, 500000);
        expect_agreement(*state, codecs, COUNT_OF(codecs), &specimen);
        specimen_release(&specimen);
    }
    for (uint64_t seed = 0; seed < KIND_COUNT; seed++) {
        struct specimen specimen = specimen_draw_any(seed, affordable(100000));
        expect_agreement(*state, codecs + 1, 1, &specimen);
        specimen_release(&specimen);
    }
    for (size_t index = 0; index < COUNT_OF(codecs); index++)
        haul_codec_destroy(codecs[index]);
}

static void tiles_of_small_agree_on_every_instruction_set_and_thread_count(void **state)
{
    struct haul_codec *codecs[HAUL_ISA_COUNT];
    size_t count = 0;
    for (enum haul_isa isa = 0; isa < HAUL_ISA_COUNT; isa++)
        if (haul_isa_available(isa))
            codecs[count++] = make_codec_for(isa, 2 + isa);
    for (uint64_t seed = 0; seed < affordable(24); seed++) {
        struct specimen specimen = relief_draw_tiled(seed);
        expect_agreement(*state, codecs, count, &specimen);
        specimen_release(&specimen);
    }
    while (count > 0)
        haul_codec_destroy(codecs[--count]);
}

/* Kernels read past the end of their lists, where earlier calls left other values. */
static void a_used_codec_agrees_with_a_new_one(void **state)
{
    for (uint64_t seed = 0; seed < affordable(600); seed++) {
        struct haul_codec *fresh = make_codec(1);
        struct specimen specimen = specimen_draw_mixed(seed, 3000);
        expect_agreement(*state, &fresh, 1, &specimen);
        specimen_release(&specimen);
        haul_codec_destroy(fresh);
    }
}

/* Above 32 MiB, haul_decompress writes past the cache; the streaming decoder never does. */
static void an_array_larger_than_the_cache_decodes_alike(void **state)
{
    struct specimen slab = specimen_make((struct haul_array)ARRAY(HAUL_F64, 40, 2503), SMOOTH, 0.1);
    struct specimen specimen = {ARRAY(HAUL_F64, 43, 40, 2503), slab.settings,
                                buffer_make(43 * slab.values.size, 0), 0};
    for (size_t at = 0; at < specimen.values.size; at += slab.values.size)
        memcpy(specimen.values.at + at, slab.values.at, slab.values.size);
    struct buffer stream = stream_of(*state, &specimen);
    struct buffer expected = {0};
    assert_ok(decode_source(*state, cursor_source(&(struct cursor){stream.at, stream.size}),
                            &expected, NULL));
    struct haul_codec *codec = make_codec(2);
    expect_same(&specimen, "past the cache", expected, values_of_stream(codec, stream, 0));
    haul_codec_destroy(codec);
    buffer_release(expected);
    buffer_release(stream);
    specimen_release(&specimen);
    specimen_release(&slab);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_agrees),
        cmocka_unit_test(every_thread_count_agrees),
        cmocka_unit_test(tiles_of_small_agree_on_every_instruction_set_and_thread_count),
        cmocka_unit_test(a_used_codec_agrees_with_a_new_one),
        cmocka_unit_test(an_array_larger_than_the_cache_decodes_alike),
    };
    return run_with_codec(tests);
}
