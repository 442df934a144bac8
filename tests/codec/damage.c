/* Damage is reported by every reader: of a stream in memory, of one in pieces, and of a frame. */
#include "support/checks.h"

#include "codec/header.h"
#include "codec/records.h"

#include <inttypes.h>

enum {
    VERSION_AT = sizeof HAUL_STREAM_MAGIC - 1,
    MAX_DECODED_SIZE = 1 << 20,
};

static uint8_t decoded[MAX_DECODED_SIZE];

static enum haul_status read_whole(struct haul_codec *codec, struct buffer stream,
                                   struct haul_error *error)
{
    return haul_decompress(codec, stream.at, stream.size, decoded, sizeof decoded, error);
}

static enum haul_status read_pieces(struct haul_codec *codec, struct buffer stream,
                                    struct haul_error *error)
{
    struct buffer values = {0};
    struct cursor cursor = {stream.at, stream.size};
    enum haul_status status = decode_source(codec, cursor_source(&cursor), &values, error);
    buffer_release(values);
    return status;
}

static enum haul_status read_frame(struct haul_codec *codec, struct buffer frame,
                                   struct haul_error *error)
{
    return haul_message_decompress(codec, frame.at, frame.size, decoded, sizeof decoded, error);
}

struct format {
    struct buffer (*write)(struct haul_codec *codec, const struct specimen *specimen);
    enum haul_status (*read)(struct haul_codec *codec, struct buffer bytes,
                             struct haul_error *error);
};

/* Damage to the magic or the version is indistinguishable from a foreign or a newer format. */
static bool is_reported(struct haul_codec *codec, struct format format, struct buffer bytes)
{
    struct haul_error error = {0};
    enum haul_status status = format.read(codec, bytes, &error);
    return (status == HAUL_DAMAGED || status == HAUL_BAD_INPUT || status == HAUL_UNSUPPORTED) &&
           error.status == status && error.message[0] != '\0';
}

static void expect_all_damage_reported(struct haul_codec *codec, struct format format,
                                       struct specimen specimen)
{
    struct buffer bytes = format.write(codec, &specimen);
    assert_ok(format.read(codec, bytes, NULL));
    for (size_t at = 0; at < bytes.size; at++) {
        struct buffer start = buffer_copy(bytes.at, at, 0);
        if (!is_reported(codec, format, start))
            fail_msg("seed %" PRIu64 ": a cut at %zu went unnoticed", specimen.seed, at);
        buffer_release(start);
        const uint8_t flips[] = {0xff, (uint8_t)(1U << (at + specimen.seed) % 8)};
        for (size_t flip = 0; flip < COUNT_OF(flips); flip++) {
            bytes.at[at] ^= flips[flip];
            if (!is_reported(codec, format, bytes))
                fail_msg("seed %" PRIu64 ": a flip at %zu went unnoticed", specimen.seed, at);
            bytes.at[at] ^= flips[flip];
        }
    }
    buffer_append(&bytes, "", 1);
    assert_true(is_reported(codec, format, bytes));
    buffer_release(bytes);
    specimen_release(&specimen);
}

/* Three tiles in few bytes. */
static struct specimen flat_tiles(void)
{
    return specimen_make((struct haul_array)ARRAY(HAUL_F32, 3 * MAX_TILE_LENGTH), CONSTANT, 0.1);
}

static void expect_format_guarded(struct haul_codec *codec, struct format format)
{
    for (uint64_t seed = 0; seed < 40; seed++)
        expect_all_damage_reported(codec, format, specimen_draw(seed, 300));
    for (uint64_t seed = 0; seed < KIND_COUNT; seed++)
        expect_all_damage_reported(codec, format, specimen_draw_any(seed, 60));
    expect_all_damage_reported(codec, format,
                               specimen_make((struct haul_array)ARRAY(HAUL_F64, 0), NOISE, 0));
    expect_all_damage_reported(codec, format, flat_tiles());
}

static void every_cut_and_flip_of_a_stream_is_reported(void **state)
{
    expect_format_guarded(*state, (struct format){stream_of, read_whole});
}

static void every_cut_and_flip_is_reported_when_streaming(void **state)
{
    expect_format_guarded(*state, (struct format){stream_of, read_pieces});
}

static void every_cut_and_flip_of_a_frame_is_reported(void **state)
{
    expect_format_guarded(*state, (struct format){frame_of, read_frame});
}

static void expect_stream_refused(struct haul_codec *codec, struct buffer stream,
                                  enum haul_status status, const char *words)
{
    assert_refused(read_whole(codec, stream, &error), status, words);
    assert_refused(read_pieces(codec, stream, &error), status, words);
}

static uint8_t *record_of(struct buffer stream, size_t tile, size_t tile_count)
{
    const uint8_t *entry = stream.at + stream.size - (tile_count - tile) * INDEX_ENTRY_SIZE;
    return stream.at + load_integer(entry, INDEX_ENTRY_SIZE);
}

static void a_record_is_sound_only_in_its_own_place(void **state)
{
    struct specimen specimen = flat_tiles();
    struct buffer stream = stream_of(*state, &specimen);
    uint8_t *first = record_of(stream, 0, 3);
    uint8_t *second = record_of(stream, 1, 3);
    memcpy(second, first, (size_t)(second - first));
    expect_stream_refused(*state, stream, HAUL_DAMAGED, "tile 2 of 3");
    buffer_release(stream);
    specimen_release(&specimen);
}

static void a_record_is_sound_only_under_its_own_header(void **state)
{
    struct specimen specimen = flat_tiles();
    struct buffer stream = stream_of(*state, &specimen);
    specimen.settings.bound *= 2;
    struct buffer other = stream_of(*state, &specimen);
    memcpy(stream.at, other.at, (size_t)(record_of(other, 0, 3) - other.at));
    expect_stream_refused(*state, stream, HAUL_DAMAGED, "tile 1 of 3");
    buffer_release(other);
    buffer_release(stream);
    specimen_release(&specimen);
}

static void threads_name_the_first_damaged_tile(void **state)
{
    struct haul_codec *codec = make_codec(3);
    struct specimen specimen = flat_tiles();
    struct buffer stream = stream_of(*state, &specimen);
    record_of(stream, 1, 3)[RECORD_SIZE_FIELD] ^= 1;
    record_of(stream, 2, 3)[RECORD_SIZE_FIELD] ^= 1;
    for (int round = 0; round < 50; round++)
        expect_stream_refused(codec, stream, HAUL_DAMAGED, "tile 2 of 3");
    buffer_release(stream);
    specimen_release(&specimen);
    haul_codec_destroy(codec);
}

static void a_newer_version_is_told_from_damage(void **state)
{
    struct specimen specimen = flat_tiles();
    struct buffer stream = stream_of(*state, &specimen);
    struct buffer frame = frame_of(*state, &specimen);
    stream.at[VERSION_AT]++;
    frame.at[0] += 1 << 4;
    expect_stream_refused(*state, stream, HAUL_UNSUPPORTED, "upgrade Shorthaul");
    assert_refused(read_frame(*state, frame, &error), HAUL_UNSUPPORTED, "newer");
    buffer_release(frame);
    buffer_release(stream);
    specimen_release(&specimen);
}

/* Sets one byte of the header, and gives it the checksum that it then needs. */
static struct buffer with_header_byte(struct buffer stream, size_t header_size, size_t at,
                                      uint8_t byte)
{
    struct buffer changed = buffer_copy(stream.at, stream.size, 0);
    changed.at[at] = byte;
    size_t covered = header_size - CHECKSUM_SIZE;
    put_integer(changed.at + covered, haul_kernels_portable.checksum(changed.at, covered),
                CHECKSUM_SIZE);
    return changed;
}

static void a_newer_feature_is_told_from_damage(void **state)
{
    struct specimen specimen = specimen_make((struct haul_array)ARRAY(HAUL_F32, 100), NOISE, 0);
    struct buffer stream = stream_of(*state, &specimen);
    size_t size;
    assert_ok(haul_header_size(stream.at, stream.size, &size, NULL));
    /* The type, layout, rank, shape and tile shape take seven bytes, and the last stage two. */
    const struct {
        size_t at;
        const char *words;
    } fields[] = {{HEADER_PREFIX_SIZE, "type 99"},
                  {HEADER_PREFIX_SIZE + 7, "mode 99"},
                  {HEADER_PREFIX_SIZE + 8, "preset 99"},
                  {size - CHECKSUM_SIZE - 2, "stage 99"}};
    for (size_t index = 0; index < COUNT_OF(fields); index++) {
        struct buffer newer = with_header_byte(stream, size, fields[index].at, 99);
        expect_stream_refused(*state, newer, HAUL_UNSUPPORTED, fields[index].words);
        expect_stream_refused(*state, newer, HAUL_UNSUPPORTED, "upgrade Shorthaul");
        buffer_release(newer);
    }
    struct buffer unmapped = with_header_byte(stream, size, HEADER_PREFIX_SIZE, HAUL_I32);
    expect_stream_refused(*state, unmapped, HAUL_DAMAGED, "malformed");
    buffer_release(unmapped);
    buffer_release(stream);
    specimen_release(&specimen);
}

static void a_foreign_file_is_told_from_damage(void **state)
{
    const char *const files[] = {"", "x", "\x93NUMPY\x01", "\x89HDF\r\n\x1a\n and so on"};
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        struct buffer file = buffer_copy(files[index], strlen(files[index]), 0);
        expect_stream_refused(*state, file, HAUL_BAD_INPUT, "not a Shorthaul stream");
        buffer_release(file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_and_flip_of_a_stream_is_reported),
        cmocka_unit_test(every_cut_and_flip_is_reported_when_streaming),
        cmocka_unit_test(every_cut_and_flip_of_a_frame_is_reported),
        cmocka_unit_test(a_record_is_sound_only_in_its_own_place),
        cmocka_unit_test(a_record_is_sound_only_under_its_own_header),
        cmocka_unit_test(threads_name_the_first_damaged_tile),
        cmocka_unit_test(a_newer_version_is_told_from_damage),
        cmocka_unit_test(a_newer_feature_is_told_from_damage),
        cmocka_unit_test(a_foreign_file_is_told_from_damage),
    };
    return run_with_codec(tests);
}
