/* Payloads that no encoder writes, under checksums that are right. */
#include "support/checks.h"
#include "support/relief.h"

#include "codec/header.h"
#include "codec/records.h"
#include "codec/small/mapping.h"

/* Each field of docs/format.md is a string of its own. */
/* clang-format off */
#define ZEROS "\0\0\0"                          /* packed: every word is 0 */
#define ONE "\4\0\0" "\1\0\0\0" "\1" "\1\0\0\0" /* packed: the first word is 1 */
#define FOLDED_ZEROS "\0" "\0\0\0\0" "\0" ZEROS
#define BASE "\0\0\0\0\0\0\0\0"
/* clang-format on */

#define PAYLOAD(text) ((struct cursor){(const uint8_t *)(text), sizeof(text) - 1})

struct forgery {
    const char *what;
    enum haul_status verdict;
    struct cursor payload;
};

static struct buffer stream_around(struct plan plan, struct cursor payload)
{
    struct buffer room = buffer_make(2 * MAX_HEADER_SIZE + payload.left, 0);
    uint8_t *stream = room.at;
    haul_header_write(&plan, stream);
    uint8_t *record = stream + plan.header_size;
    uint8_t *out = put_integer(record, payload.left + RECORD_FRAMING, RECORD_SIZE_FIELD);
    out = put_bytes(out, payload.at, payload.left);
    uint64_t checksum = haul_kernels_portable.checksum(record, (size_t)(out - record));
    out = put_integer(out, checksum + plan.header_checksum, CHECKSUM_SIZE);
    out = put_integer(out, plan.header_size, INDEX_ENTRY_SIZE);
    struct buffer forged = buffer_copy(stream, (size_t)(out - stream), 0);
    buffer_release(room);
    return forged;
}

/* A stream of one tile of `count` values, which may use every fast stage. */
static struct buffer forge(enum haul_type type, size_t count, struct cursor payload)
{
    const struct haul_settings settings = {.mode = HAUL_ABSOLUTE, .bound = 1};
    struct plan plan;
    assert_ok(haul_plan_make(&(struct haul_array)ARRAY(type, count), &settings, NULL, &plan, NULL));
    return stream_around(plan, payload);
}

static void expect_verdict(struct haul_codec *codec, enum haul_type type, size_t count,
                           struct cursor payload, enum haul_status verdict, const char *what)
{
    struct buffer stream = forge(type, count, payload);
    struct buffer values = buffer_make(count * haul_type_size(type), 0);
    if (haul_decompress(codec, stream.at, stream.size, values.at, values.size, NULL) != verdict)
        fail_msg("haul_decompress misjudges %s", what);
    struct cursor cursor = {stream.at, stream.size};
    if (decode_source(codec, cursor_source(&cursor), &values, NULL) != verdict)
        fail_msg("the streaming decoder misjudges %s", what);
    buffer_release(values);
    buffer_release(stream);
}

/* Each malformed payload follows the sound one from which it differs. */
static void a_malformed_payload_is_refused(void **state)
{
    /* clang-format off */
    const struct forgery cases[] = {
        {"folded zeros", HAUL_OK, PAYLOAD("\x38" FOLDED_ZEROS)},
        {"a spare byte", HAUL_DAMAGED, PAYLOAD("\x38" FOLDED_ZEROS "\0")},
        {"a missing stage", HAUL_DAMAGED, PAYLOAD("\x30" FOLDED_ZEROS)},
        {"an unknown stage", HAUL_DAMAGED, PAYLOAD("\x78" FOLDED_ZEROS)},
        {"an unknown form", HAUL_DAMAGED, PAYLOAD("\x38" "\x40" "\0\0\0\0" "\0" ZEROS)},

        {"one component", HAUL_OK, PAYLOAD("\x3a" "\1" FOLDED_ZEROS)},
        {"no components", HAUL_DAMAGED, PAYLOAD("\x3a" "\0" FOLDED_ZEROS)},

        {"no repeats", HAUL_OK, PAYLOAD("\x3c" ZEROS ZEROS FOLDED_ZEROS)},
        {"a repeat of nothing", HAUL_DAMAGED, PAYLOAD("\x3c" ONE ZEROS FOLDED_ZEROS)},

        {"codes of 2 bytes", HAUL_OK, PAYLOAD("\x31" "\2" BASE "\0\0" "\0" ONE)},
        {"codes of 3 bytes", HAUL_DAMAGED, PAYLOAD("\x31" "\3" BASE "\0\0" "\0" ONE)},
        {"a base off the grid", HAUL_DAMAGED,
         PAYLOAD("\x31" "\2" "\0\0\x40\0\0\0\0\0" "\0\0" "\0" ONE)},
        {"a width without its planes", HAUL_DAMAGED,
         PAYLOAD("\x31" "\2" BASE "\0\0" "\0" "\4\0\0" "\1\0\0\0" "\2" "\1\0\0\0" "\1\0\0\0")},

        {"the longest lag", HAUL_OK, PAYLOAD("\x31" "\2" BASE "\0\0" "\1" "\0\x80" ONE)},
        {"a longer lag", HAUL_DAMAGED, PAYLOAD("\x31" "\2" BASE "\0\0" "\1" "\1\x80" ONE)},
        {"a lag of 0", HAUL_DAMAGED, PAYLOAD("\x31" "\2" BASE "\0\0" "\1" "\0\0" ONE)},
        {"four lags", HAUL_DAMAGED, PAYLOAD("\x31" "\2" BASE "\0\0" "\4" "\1\0\1\0\1\0\1\0" ONE)},

        {"a patch on every value", HAUL_OK,
         PAYLOAD("\x31" "\2" BASE "\x20\0" "\0" ZEROS ZEROS ZEROS FOLDED_ZEROS)},
        {"a patch past the end", HAUL_DAMAGED,
         PAYLOAD("\x31" "\2" BASE "\x20\0" "\0" ZEROS ONE ZEROS FOLDED_ZEROS)},
    };
    /* clang-format on */
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        expect_verdict(*state, HAUL_F32, 32, cases[index].payload, cases[index].verdict,
                       cases[index].what);
}

static void a_malformed_carried_tile_is_refused(void **state)
{
    /* clang-format off */
#define ZERO_REALS "\x38" FOLDED_ZEROS
#define NAN_REALS "\x38" "\0" "\0\0\xc0\x7f" "\0" ZEROS
#define WORD(low_byte) "\0" low_byte "\0\0\0"
    const struct forgery cases[] = {
        {"no exceptions", HAUL_OK, PAYLOAD("\1" "\0" ZERO_REALS)},
        {"an unknown form", HAUL_DAMAGED, PAYLOAD("\2" "\0" ZERO_REALS)},
        {"marks and no runs", HAUL_OK, PAYLOAD("\1" "\0" NAN_REALS)},

        {"a run on every mark", HAUL_OK, PAYLOAD("\1" "\1" NAN_REALS WORD("\7") WORD("\x1f"))},
        {"a shorter run", HAUL_DAMAGED, PAYLOAD("\1" "\1" NAN_REALS WORD("\7") WORD("\x1e"))},
        {"a longer run", HAUL_DAMAGED, PAYLOAD("\1" "\1" NAN_REALS WORD("\7") WORD("\x20"))},
        {"a run and no marks", HAUL_DAMAGED, PAYLOAD("\1" "\1" ZERO_REALS WORD("\7") WORD("\0"))},
        {"more runs than values", HAUL_DAMAGED,
         PAYLOAD("\1" "\xff\xff\x7f" NAN_REALS ZERO_REALS ZERO_REALS)},
    };
    /* clang-format on */
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        expect_verdict(*state, HAUL_I16, 32, cases[index].payload, cases[index].verdict,
                       cases[index].what);
}

/* A decoder in bounded memory relies on this limit, so every decoder must hold streams to it. */
static void a_payload_larger_than_its_values_is_refused(void **state)
{
    expect_verdict(*state, HAUL_F32, 3, PAYLOAD("\x38" FOLDED_ZEROS), HAUL_OK,
                   "10 bytes for 3 values");
    expect_verdict(*state, HAUL_F32, 2, PAYLOAD("\x38" FOLDED_ZEROS), HAUL_DAMAGED,
                   "10 bytes for 2 values");
}

/* The stream's one tile is floating f32 with no exceptions, so its tails follow its mapping. */
static struct buffer with_tails_cut(struct buffer stream, size_t cut)
{
    struct plan plan;
    assert_ok(haul_header_read(stream.at, stream.size, &plan, NULL));
    const uint8_t *start = stream.at + plan.header_size + RECORD_SIZE_FIELD;
    const uint8_t *end = stream.at + stream.size - INDEX_ENTRY_SIZE - CHECKSUM_SIZE;
    struct reader in = {start, (size_t)(end - start), false};
    assert_int_equal(take_integer(&in, 1), STAGE_INTERPOLATE);
    assert_true(haul_mapping_take(&in, sizeof(float), &(struct mapping){0}, &(struct scale){0}));
    struct buffer payload = buffer_make(stream.size, 0);
    uint8_t *out = put_bytes(payload.at, start, (size_t)(in.at - start));
    size_t size = take_varint(&in);
    assert_true(size > cut);
    out = put_bytes(put_varint(out, size - cut), take_bytes(&in, size), size - cut);
    out = put_bytes(out, in.at, (size_t)(end - in.at));
    struct buffer forged =
        stream_around(plan, (struct cursor){payload.at, (size_t)(out - payload.at)});
    buffer_release(payload);
    return forged;
}

static void expect_cut_tails_refused(struct haul_codec *codec, uint64_t seed)
{
    struct specimen specimen = relief_specimen((struct haul_array)ARRAY(HAUL_F32, 30, 64 + seed),
                                               (struct relief){.height = 20}, 0, seed);
    struct buffer stream = stream_of(codec, &specimen), values = specimen.values;
    for (size_t words = 0; words <= GROUP; words++) {
        struct buffer forged = with_tails_cut(stream, words * sizeof(uint32_t));
        assert_int_equal(
            haul_decompress(codec, forged.at, forged.size, values.at, values.size, NULL),
            words == 0 ? HAUL_OK : HAUL_DAMAGED);
        buffer_release(forged);
    }
    buffer_release(stream);
    specimen_release(&specimen);
}

/* Each instruction set takes words in bundles of its own size, and a cut may fall between two. */
static void raw_bits_that_end_early_are_refused_on_every_instruction_set(void **state)
{
    (void)state;
    for (enum haul_isa isa = 0; isa < HAUL_ISA_COUNT; isa++) {
        if (!haul_isa_available(isa))
            continue;
        struct haul_codec *codec = make_codec_for(isa, 1);
        for (uint64_t seed = 0; seed < 8; seed++)
            expect_cut_tails_refused(codec, seed);
        haul_codec_destroy(codec);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_malformed_payload_is_refused),
        cmocka_unit_test(a_malformed_carried_tile_is_refused),
        cmocka_unit_test(a_payload_larger_than_its_values_is_refused),
        cmocka_unit_test(raw_bits_that_end_early_are_refused_on_every_instruction_set),
    };
    return run_with_codec(tests);
}
